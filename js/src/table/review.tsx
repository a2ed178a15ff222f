// The review of a finished game: its chart, its moves, its costly decisions, and another try.

import type { ComponentProps } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Mistake, Seat } from "../protocol/table";
import type { GameFrame } from "../transport/table";
import { Button, flag, Icon, IconButton } from "../ui/controls";
import { bringIntoView } from "../ui/notice";
import { t } from "../ui/words";
import { ReviewChart } from "./course";
import { Line } from "./log";
import type { ReviewState } from "./reviewing";

const [TICK, CROSS] = ["M4 11l4 4 8-9", "M5 5l10 10M15 5L5 15"];

interface Props {
  frame: GameFrame;
  review: ReviewState;
}

/** The chart, which is also the slider. */
export function Timeline({ frame, review: { report, step, look } }: Props) {
  const { course = [], chart, chances = true, faults = [] } = report;
  return (
    <div class="tw-timeline">
      <span class="tw-note">{chart}</span>
      <div>
        <ReviewChart
          course={course}
          seats={frame.seats}
          chances={chances}
          steps={frame.steps}
          now={step}
          marks={faults}
        />
        <input
          type="range"
          max={frame.steps}
          value={step}
          aria-label={t("Step")}
          onInput={(event) => look(event.currentTarget.valueAsNumber)}
        />
      </div>
    </div>
  );
}

export function ReviewControls({ review: { step, look, mine, retry } }: Pick<Props, "review">) {
  return (
    <>
      <IconButton label={t("Back")} path="M13 4l-6 6 6 6" onClick={() => look(step - 1)} />
      <IconButton label={t("Next")} path="M7 4l6 6-6 6" onClick={() => look(step + 1)} />
      {mine.length > 0 && (
        <Button primary onClick={() => retry(mine.find((each) => each.step >= step) ?? mine[0])}>
          {t("Try again")}
        </Button>
      )}
    </>
  );
}

/** What to look for at a decision that is tried again, and how the last move tried did. */
export function RetryBox({ review }: Pick<Props, "review">) {
  const { step, mine, verdict, isAnswered, look, retry, showAnswer } = review;
  const index = mine.findIndex((each) => each.step === step);
  const next = mine.find((each) => each.step > step);
  const { played, better } = mine[index] ?? {};
  const task = isAnswered
    ? t("Better: {move}", { move: better })
    : t("Find a better move than “{move}”.", { move: played });
  const isDone = verdict?.good || isAnswered;
  const leave = () => look(step);
  return (
    <div class="tw-question tw-retry" data-good={flag(verdict?.good)}>
      <span role="status">
        {mine.length > 1 && <b>{`${index + 1}/${mine.length} `}</b>}
        {verdict?.words ?? (index >= 0 && task)}
      </span>
      <Button onClick={isDone ? leave : showAnswer}>
        {isDone ? t("Review") : t("Show the answer")}
      </Button>
      {!isDone && <Button onClick={leave}>{t("Review")}</Button>}
      {next && (
        <Button primary={isDone} onClick={() => retry(next)}>
          {t("Next")}
        </Button>
      )}
    </div>
  );
}

export function ReviewPanel({ frame, review }: Props) {
  const { course, faults = [], heads = [], splits = [], note, more } = review.report;
  const panel = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (frame.step === frame.steps) bringIntoView(panel.current); // this viewer has opened it
  }, []);
  const isClean = course && !more && !faults.length;
  return (
    <div
      ref={panel}
      class="tw-review"
      role="group"
      aria-label={t("Review")}
      data-working={flag(more)}
    >
      <div class="tw-summary" tabIndex={0} role="group" aria-label={t("Costliest decisions")}>
        <div class="tw-faults">
          {faults.length > 0 && <b>{t("Costliest decisions")}</b>}
          {isClean && <b>{t("No costly decision was found.")}</b>}
          {faults.map(([step, , words], index) => (
            <Button key={step} onClick={() => review.look(step)}>{`${index + 1}. ${words}`}</Button>
          ))}
        </div>
        {splits.length > 0 && <LuckAndSkill heads={heads} rows={splits} seats={frame.seats} />}
        <div class="tw-note">{more ? t("Working…") : note}</div>
      </div>
      <Moves frame={frame} review={review} />
    </div>
  );
}

/** Every step, with each mistake's two moves at the position in which it was made. */
function Moves({ frame, review }: Props) {
  const { step, look, report } = review;
  const { log = frame.log, mistakes = [] } = report;
  const list = useRef<HTMLOListElement>(null);
  // A long game has thousands of rows, so they are not drawn again at each step.
  const rows = useMemo(() => {
    const lines = log.map((entry) => {
      const at = entry[0] + 1;
      const row = { entry, seats: frame.seats, "data-step": at, onClick: () => look(at) };
      return { at, node: <Line key={at} {...row} /> };
    });
    const notes = mistakes.map((each) => ({
      at: each.step + 0.5,
      node: <Comment key={-each.step} mistake={each} onClick={() => look(each.step)} />,
    }));
    return [...lines, ...notes].sort((a, b) => a.at - b.at).map(({ node }) => node);
  }, [log, mistakes.map((each) => each.step).join()]);
  useLayoutEffect(() => {
    const all = Array.from(list.current?.children ?? []) as HTMLElement[];
    const row = all.reverse().find(({ dataset }) => Number(dataset.step) <= step);
    row?.setAttribute("aria-current", "step");
    return () => row?.removeAttribute("aria-current");
  }, [step, rows]);
  const centre = () => {
    const row = list.current?.querySelector<HTMLElement>("[aria-current]");
    const box = row?.offsetParent; // the list, or on a phone the panel, whose summary ends the game
    const isSummed = step === frame.steps && box !== list.current;
    if (row && box)
      box.scrollTop = isSummed
        ? 0
        : row.offsetTop - Math.max(0, box.clientHeight - row.offsetHeight) / 2;
  };
  useLayoutEffect(centre, [step, log, step === frame.steps && report]);
  useLayoutEffect(() => {
    const upright = matchMedia("(orientation: portrait)");
    upright.onchange = () => requestAnimationFrame(() => requestAnimationFrame(centre)); // once it fits
    return () => {
      upright.onchange = null;
    };
  }, [step]);
  return (
    <ol ref={list} class="tw-history tw-moves" tabIndex={0} aria-label={t("History")}>
      {rows}
    </ol>
  );
}

function Comment({ mistake, ...rest }: { mistake: Mistake } & ComponentProps<"li">) {
  return (
    <li class="tw-mistake" data-step={mistake.step} {...rest}>
      <span>
        <Icon path={CROSS} />
        {t("Played: {move}", { move: mistake.played })}
      </span>
      <span>
        <Icon path={TICK} />
        {t("Better: {move}", { move: mistake.better })}
      </span>
    </li>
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
