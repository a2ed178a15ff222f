// The replies that a table's panels ask for.

import { useLayoutEffect } from "preact/hooks";
import type { Odds, Review, TableReply } from "../protocol/table";
import { useReplies } from "../transport/hooks";
import type { GameFrame, TableChannel } from "../transport/table";

const REST = 5; // milliseconds between slices

/** Call a function with each reply about this match. A lasting one may be about the one before. */
export function useMatchReplies(
  channel: TableChannel,
  frame: GameFrame,
  listener: (reply: TableReply) => void,
): void {
  useReplies(
    channel,
    (reply: TableReply) => (reply.revision ?? 0) >= frame.match && listener(reply),
  );
}

/**
 * Ask for the next slice of a report, each time that the report changes and has more to come.
 * A press goes first. After `patience` milliseconds with no reply, it asks again.
 */
export function useSlices(
  channel: TableChannel,
  request: Odds | Review,
  report: { more?: boolean },
  patience?: number,
): void {
  useLayoutEffect(() => {
    if (!report.more || channel.apology) return;
    const ask = () => {
      if (channel.waiting) timer = setTimeout(ask, REST);
      else {
        channel.post(request);
        if (patience) timer = setTimeout(ask, patience);
      }
    };
    let timer = setTimeout(ask, REST);
    return () => clearTimeout(timer);
  }, [report, channel.apology]);
}
