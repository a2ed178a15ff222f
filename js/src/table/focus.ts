// Keeps the focus in a game whose pieces and buttons come and go.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { isUsable } from "../ui/shield";
import type { Input } from "./input";

/** What someone at the keyboard would press next, the likeliest first. */
const NEXT = [
  ".tw-cover button",
  ".tw-race:has(.tw-go-on) .tw-slap:enabled",
  '[data-move="throw"]',
  "[data-next]",
  ".tw-actions :is(button, input)",
  "[data-live]",
];

/** When `position` changes and the focused element has gone, focus the next thing to press. */
export function useKeptFocus(input: Input, position: unknown): void {
  // This is read while rendering, which is before the page changes.
  const focused = useMemo(() => input.focused, [position]);
  useLayoutEffect(() => {
    const { root, byKeyboard } = input;
    if (!focused) return;
    const next =
      focused !== root && isUsable(root, focused)
        ? focused
        : byKeyboard && NEXT.map((each) => root.querySelector<HTMLElement>(each)).find(Boolean);
    (next || root).focus({ preventScroll: true });
    input.offered = next || null;
  }, [position]);
}
