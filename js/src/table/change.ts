// How a frame differs from the one that was on show before it.

import { useMemo, useRef } from "preact/hooks";
import type { GameFrame } from "../transport/table";

export interface Change {
  /** The frame before, if it was of the same match. */
  before?: GameFrame;
  /** The match has gone forward by a step or more. */
  isNext: boolean;
  /** It went forward through no press of this viewer's: by a bot, by chance, or in a race. */
  isUnasked: boolean;
}

export function useChange(frame: GameFrame): Change {
  const last = useRef<GameFrame>(null);
  return useMemo(() => {
    const before = last.current?.match === frame.match ? last.current : undefined;
    const isNext = before !== undefined && frame.step > before.step;
    last.current = frame;
    return { before, isNext, isUnasked: isNext && (before.automatic || before.race !== null) };
  }, [frame]);
}
