// Asks Python for each step that no person makes, once the one before has been seen.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isBackground } from "../transport/replies";
import type { GameFrame, TableChannel, TableRequest } from "../transport/table";
import { useLatest } from "../ui/hooks";
import { useMatchReplies } from "./replies";
import type { Settings } from "./settings";

const CATCHING_UP = 200; // milliseconds

/** With `autoplay`, it throws for the people too. With `run`, the bots' steps come together. */
function nextRequest(
  frame: GameFrame,
  isSkipping: boolean,
  autoplay: boolean,
  run: boolean,
): TableRequest | null {
  if (frame.behind) return { type: "sync" };
  if (frame.teaching?.note) return null; // even Play by itself waits for the reader
  if (isSkipping) return { type: "skip" };
  if (frame.automatic && !frame.room) return { type: "step", run }; // a room paces its bots itself
  const throws = autoplay && frame.offers.some(({ move }) => move === "throw");
  return throws ? { type: "move", move: "throw" } : null;
}

/** The caller schedules each frame, since it knows how long that moves for. `isHeld` pauses play. */
export function usePacer(
  channel: TableChannel,
  frame: GameFrame,
  settings: Settings,
  isHeld: boolean,
) {
  const timer = useRef(0);
  // Skipping runs on to the end, for as long as every person is out.
  const skipping = useMemo(() => ({ isOn: false }), [frame.match, frame.skip]);
  const held = useLatest(isHeld || channel.apology !== "");
  const beat = frame.pacing.beat * settings.pace;

  const stop = () => {
    clearTimeout(timer.current);
    timer.current = 0;
  };
  const schedule = (delay: number) => {
    const request = nextRequest(frame, skipping.isOn, settings.autoplay, !settings.pace);
    stop();
    if (!request) return;
    const go = () => {
      timer.current = 0;
      if (!held.current) channel.send(request);
    };
    // It asks a round trip early, so that the answer comes on time.
    const wait = skipping.isOn ? 0 : delay - channel.lag;
    timer.current = setTimeout(go, frame.behind ? CATCHING_UP : wait);
  };
  const skip = () => {
    skipping.isOn = true;
    if (!channel.waiting) schedule(0);
  };

  useLayoutEffect(() => schedule(0), [settings.autoplay]);
  useLayoutEffect(() => schedule(beat), [beat, settings.timed]);
  useLayoutEffect(() => stop, []);
  useMatchReplies(channel, frame, (reply) => {
    if (isBackground(reply)) return;
    // A bot that raises would raise again: wait for the player rather than loop.
    if (reply.failed && (frame.automatic || skipping.isOn)) stop();
    else if (!timer.current) schedule(beat);
  });
  return { schedule, skip, beat, isSkipping: skipping.isOn };
}
