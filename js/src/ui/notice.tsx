import { useLayoutEffect, useRef } from "preact/hooks";
import type { Channel } from "../transport/channel";

/** Scroll the page just enough to show all of an element. */
export function bringIntoView(node: Element | null): void {
  node?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The channel's latest refusal, hint or apology. */
export function Notice({ channel: { notice, apology } }: { channel: Channel<never> }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (notice.words) bringIntoView(ref.current);
  }, [notice]);
  return (
    <div ref={ref} class="tw-notice" role="alert">
      {apology || notice.words || null}
    </div>
  );
}

/** Clear the notice when the component appears, since it was about whatever was there before. */
export function useFreshNotice(channel: Channel<never>): void {
  useLayoutEffect(() => channel.say(""), []);
}
