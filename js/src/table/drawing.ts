// Keeps the board in step with the frame, the picks, and a move that Python has yet to answer.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { GameFrame, TableChannel } from "../transport/table";
import type { Board } from "./board";
import { awaiting, foreseen, useForecasts } from "./forecast";
import { Motion } from "./motion";
import type { Sent } from "./moves";
import { Picking } from "./picking";

interface Table {
  frame: GameFrame;
  channel: TableChannel;
  board: Board;
  motion: Motion;
  isNext: boolean;
  picking: Picking;
  pending: Sent | null;
}

/**
 * `onDrawn` hears how long each frame moves for, or null if its dice are already in the air.
 * Returns a value that changes whenever the things to press do.
 */
export function useDrawing(table: Table, onDrawn: (moving: number | null) => void): unknown {
  const { frame, channel, board, motion, isNext, picking, pending } = table;
  const forecasts = useForecasts(channel, frame, picking);
  const forecast = pending ? forecasts.get(pending.move) : undefined;
  const last = useRef({ frame: null as GameFrame | null, dice: [] as string[] });
  const isAhead = Boolean(forecast?.items.length);
  const marks = useMemo(() => (isAhead ? new Picking(frame.offers) : picking), [isAhead, picking]);
  const draw = (isStep: boolean) =>
    board.draw(frame, String(channel.model.get("_backdrop")), motion, isStep);

  useLayoutEffect(() => {
    const isNew = last.current.frame !== frame;
    const dice = isNew && isNext && frame.automatic ? last.current.dice : [];
    last.current = { frame, dice: forecast?.dice ?? [] };
    if (pending) {
      const glides = pending.isDropped ? new Motion(frame.pacing, 0) : motion;
      if (forecast) board.anticipate(foreseen(frame.items, forecast), glides);
      board.hold(...awaiting(frame, pending.move, forecast), motion);
    } else {
      const moving = draw(isNew && isNext); // with no new frame, this puts things back
      board.hold(dice, "tumble", motion);
      if (isNew) onDrawn(dice.length ? null : moving);
    }
    board.mark(marks);
  }, [frame, pending, forecast, channel.isOverdue]);
  useLayoutEffect(() => board.mark(marks), [marks]);
  return marks;
}
