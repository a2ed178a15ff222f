// What one view of a match keeps and does: it draws the board, reports presses, and paces the bots.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { HintMarks } from "../protocol/table";
import type { GameFrame, TableChannel, TableRequest } from "../transport/table";
import { useStateUntil } from "../ui/hooks";
import type { Screen } from "../ui/screen";
import { Board } from "./board";
import { useChange } from "./change";
import type { Confirmation } from "./confirm";
import { useDrawer } from "./drawer";
import { useDrawing } from "./drawing";
import { useKeptFocus } from "./focus";
import { type Input, useListeners } from "./input";
import { Motion } from "./motion";
import { useMoves, useTaps } from "./moves";
import { usePacer } from "./pacer";
import { useRace } from "./race";
import { useMatchReplies } from "./replies";
import { useReview } from "./reviewing";
import { useSettings } from "./settings";
import { play as playSound, soundOf } from "./sound";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const NO_HINT: HintMarks = { keys: [] };

export interface GameProps {
  frame: GameFrame;
  channel: TableChannel;
  screen: Screen;
  input: Input;
  onRecords: () => void;
}

export type GameState = ReturnType<typeof useGame>;

export function useGame({ frame, channel, screen, input, onRecords }: GameProps) {
  const { before, isNext, isUnasked } = useChange(frame);
  const settings = useSettings(channel.model, frame);
  const board = useMemo(() => new Board(), []);
  const drawer = useDrawer(channel, frame);
  const review = useReview(channel, frame, board);
  const race = useRace(channel, frame, settings);
  const [confirmation, confirm] = useState<Confirmation | null>(null);
  const [hint, setHint] = useStateUntil(NO_HINT, [frame.revision]);
  const pacer = usePacer(channel, frame, settings, confirmation !== null);
  const pace = STILL.matches ? 0 : settings.pace;
  const motion = new Motion(frame.pacing, pacer.isSkipping ? 0 : pace);
  const sound = before && !before.over && (isNext || frame.over) && soundOf(before, frame);
  const celebrates = useMemo(() => sound === "win" && pace > 0, [frame.over]);

  const send = (request: TableRequest) => {
    input.taps.moved();
    channel.say("");
    channel.send(request);
  };
  const isAccepted = Boolean(review.verdict?.good);
  const { picking, hands, play, pending } = useMoves({
    frame,
    channel,
    board,
    motion,
    send,
    isAccepted,
  });

  useMatchReplies(channel, frame, (reply) => reply.hint && setHint(reply.hint));
  // Words go with their position, unless they outlast a step that was on its way.
  useLayoutEffect(() => {
    if (!isUnasked || !channel.notice.lasting) channel.say("");
    if (!isUnasked || before?.can.resign !== frame.can.resign) confirm(null);
  }, [frame.revision]);
  const marks = useDrawing({ frame, channel, board, motion, isNext, picking, pending }, (moving) =>
    pacer.schedule(moving === null ? 0 : moving + pacer.beat * frame.dwell),
  );
  useLayoutEffect(() => {
    if (sound && settings.sound && !pacer.isSkipping) playSound(sound);
  }, [frame]);
  useLayoutEffect(() => board.hint(hint.keys), [hint]);
  useKeptFocus(input, marks);
  useTaps(input, frame, pending, isNext ? before : undefined);
  useListeners(input, board, {
    ...hands,
    press(key) {
      if (drawer.name === "scores") drawer.close();
      if (!race.takes(key)) hands.press(key);
    },
    onKeyDown(event) {
      race.onKey(event);
      review.onKey(event);
      if (event.key !== "Escape") return;
      if (drawer.name) drawer.close();
      else if (!picking.picked.length) screen.leave();
    },
    onPointerDown({ target }) {
      const isOutside = !(target as Element).closest(".tw-drawer, .tw-tools");
      if (drawer.name === "menu" && isOutside) drawer.close();
    },
  });

  return {
    frame,
    channel,
    settings,
    board,
    drawer,
    review,
    race,
    confirmation,
    hint,
    picking,
    pending,
    celebrates,
    firstNewStep: before && isNext ? before.step : frame.step,
    confirm,
    send,
    play,
    cancel: hands.clear,
    skip: pacer.skip,
    onRecords,
  };
}
