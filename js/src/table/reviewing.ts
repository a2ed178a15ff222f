// What a review keeps and does: the report so far, the step on show, and a decision tried again.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Mistake, ReviewReport, Verdict } from "../protocol/table";
import type { GameFrame, TableChannel } from "../transport/table";
import { useStateUntil } from "../ui/hooks";
import type { Board } from "./board";
import { useMatchReplies, useSlices } from "./replies";

const PATIENCE = 5000; // milliseconds, in case the question or its reply was lost
const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};
const IDLE = {};

export type ReviewState = ReturnType<typeof useReview>;

/** The report, which is asked for while the review is open. Its log comes first, in parts. */
function useReport(channel: TableChannel, frame: GameFrame, isOpen: boolean): ReviewReport {
  const start = { listed: 0, more: true };
  const [report, setReport] = useStateUntil<ReviewReport>(start, [frame.match, frame.over]);
  const { log, listed = 0 } = report;
  useSlices(channel, { type: "review", listed }, isOpen ? report : IDLE, PATIENCE);
  useMatchReplies(channel, frame, ({ review }) => {
    if (!review || !frame.over) return;
    const added = review.log?.filter(([step]) => step >= listed);
    setReport({ listed, ...review, log: added ? [...(log ?? []), ...added] : log });
  });
  return report;
}

export function useReview(channel: TableChannel, frame: GameFrame, board: Board) {
  const ending = [frame.match, frame.over];
  const [isOpen, setOpen] = useStateUntil(false, ending);
  const report = useReport(channel, frame, isOpen);
  const [verdict, setVerdict] = useStateUntil<Verdict | null>(null, [frame.revision]);
  const [isAnswered, setAnswered] = useStateUntil(false, [frame.revision]);
  // A step that is asked for while Python is busy is sent after the next frame.
  const queued = useMemo(() => ({ step: null as number | null }), ending);
  const [step, setStep] = useStateUntil(queued.step ?? frame.step, [frame]);
  const isShown = isOpen && !frame.retry;
  const { mistakes = [] } = report;
  const mine = mistakes.filter((each) => each.mine);
  const here = mistakes.find((each) => each.step === frame.step);
  const marks = ((isShown || isAnswered) && here?.marks) || "";

  const look = (wanted: number) => {
    const step = Math.max(0, Math.min(wanted, frame.steps));
    setStep(step);
    queued.step = channel.waiting ? step : null;
    if (!channel.waiting) channel.send({ type: "look", step });
  };
  const toggle = () => {
    setOpen(!isOpen);
    if (isOpen) look(frame.steps);
  };
  const onKey = (event: KeyboardEvent) => {
    const isFree = isShown && !(event.target as Element).closest("input, select, .tw-drawer");
    if (!isFree || !(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    look(step + KEYS[event.key]);
  };

  useMatchReplies(channel, frame, (reply) => reply.verdict && setVerdict(reply.verdict));
  useLayoutEffect(() => {
    if (queued.step !== null) look(queued.step);
    else if (frame.step < frame.steps && !isOpen) setOpen(true); // as after a reload
  }, [frame]);
  useLayoutEffect(() => {
    board.marks.innerHTML = marks; // SVG that Python has drawn
  }, [marks]);
  return {
    isOpen,
    /** It is open, and no decision is being tried again. */
    isShown,
    report,
    step,
    verdict,
    /** The answer to the decision that is tried again is on show. */
    isAnswered,
    showAnswer: () => {
      setVerdict(null);
      setAnswered(true);
    },
    mine,
    look,
    retry: ({ step }: Mistake) => channel.send({ type: "retry", step }),
    toggle,
    onKey,
  };
}
