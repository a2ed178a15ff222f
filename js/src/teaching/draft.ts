// What a student has typed in a question's box, and has not yet handed in.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { tabStore } from "../transport/store";
import { useStateUntil } from "../ui/hooks";

/** A draft lasts until the student's reply is no longer the one that it was an edit of. */
function draftAt(place: string, given: string): string {
  try {
    const draft = JSON.parse(tabStore.read(place) ?? "{}");
    return draft.given === given ? String(draft.text) : given;
  } catch {
    return given;
  }
}

/**
 * The text of a box, which starts as the reply that was `given`. In a live class, where `scope` is
 * one student's, the tab keeps it: the teacher may hold the class or reload its pages at any time.
 */
export function useDraft(scope: string | null | undefined, key: string, given: string) {
  const place = scope && `tabletop-widgets/draft/${scope}/${key}`;
  const initial = useMemo(() => (place ? draftAt(place, given) : given), [place, given]);
  const [text, setText] = useStateUntil(initial, [place, given]);
  useLayoutEffect(() => {
    const draft = text === given ? null : JSON.stringify({ given, text });
    if (place) tabStore.update(place, () => draft);
  }, [place, given, text]);
  return [text, setText] as const;
}
