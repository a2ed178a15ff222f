// The review of a finished game: step through it, and see what decided it.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ReviewReport, Seat } from "../protocol/table";
import type { GameFrame, TableChannel } from "../transport/table";
import { Button, flag } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { bringIntoView } from "../ui/notice";
import { t } from "../ui/words";
import { ReviewChart } from "./course";
import { useMatchReplies, useSlices } from "./replies";

const PATIENCE = 5000; // milliseconds, in case the question or its reply was lost

type ReviewState = ReturnType<typeof useReview>;

/** Whether the review is open, and the step that it looks at. */
export function useReview(channel: TableChannel, frame: GameFrame) {
  const ending = [frame.match, frame.over];
  const [isOpen, setOpen] = useStateUntil(false, ending);
  // A step that is asked for while Python is busy is sent after the next frame.
  const queued = useMemo(() => ({ step: null as number | null }), ending);
  const [step, setStep] = useStateUntil(queued.step ?? frame.step, [frame]);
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
  useLayoutEffect(() => {
    if (queued.step !== null) look(queued.step);
    else if (frame.step < frame.steps && !isOpen) setOpen(true); // as after a reload
  }, [frame]);
  return { isOpen, step, look, toggle };
}

interface Props {
  frame: GameFrame;
  channel: TableChannel;
  review: ReviewState;
}

export function ReviewPanel({ frame, channel, review: { step, look } }: Props) {
  const [report, setReport] = useState<ReviewReport>({ note: t("Working…"), more: true });
  const {
    course,
    chart,
    chances = true,
    faults = [],
    heads = [],
    splits = [],
    note,
    more,
  } = report;
  const panel = useRef<HTMLDivElement>(null);
  const verdict = faults.length
    ? t("Costliest decisions")
    : !more && t("No costly decision was found.");
  useSlices(channel, { type: "review" }, report, PATIENCE);
  useMatchReplies(channel, frame, ({ review }) => review && setReport(review));
  useLayoutEffect(() => {
    if (frame.step === frame.steps) bringIntoView(panel.current); // this viewer has opened it
  }, []);
  return (
    <div
      ref={panel}
      class="tw-review"
      role="group"
      aria-label={t("Review")}
      data-working={flag(more)}
    >
      <div class="tw-picker">
        <Button onClick={() => look(step - 1)}>{t("Back")}</Button>
        <input
          class="tw-slider"
          type="range"
          min={0}
          max={frame.steps}
          value={step}
          aria-label={t("Step")}
          onInput={(event) => look(event.currentTarget.valueAsNumber)}
        />
        <Button onClick={() => look(step + 1)}>{t("Next")}</Button>
      </div>
      <div>
        {course && <b>{chart}</b>}
        {course && (
          <ReviewChart
            course={course}
            seats={frame.seats}
            chances={chances}
            now={frame.step}
            marks={faults.map(([step, seat]) => [step, seat])}
          />
        )}
      </div>
      <div class="tw-faults">
        {course && <b>{verdict}</b>}
        {faults.map(([step, , words], index) => (
          <Button key={step} onClick={() => look(step)}>{`${index + 1}. ${words}`}</Button>
        ))}
      </div>
      {splits.length > 0 && <LuckAndSkill heads={heads} rows={splits} seats={frame.seats} />}
      <div class="tw-note">
        {[note, more && course && t("Still working…")].filter(Boolean).join(" ")}
      </div>
    </div>
  );
}

function LuckAndSkill({
  heads,
  rows,
  seats,
}: {
  heads: string[];
  rows: string[][];
  seats: Seat[];
}) {
  return (
    <div class="tw-sheet" tabIndex={0} role="group" aria-label={t("Luck and skill")}>
      <table>
        <thead>
          <tr>
            <td />
            {heads.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, seat) => (
            <tr key={seat}>
              <th scope="row" style={{ borderLeft: `6px solid ${seats[seat].colour}` }}>
                <bdi>{seats[seat].name}</bdi>
              </th>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
