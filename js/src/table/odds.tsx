// The odds panel. It asks Python for one slice of work at a time, for as long as there is more.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { OddsReport, Seat } from "../protocol/table";
import type { GameFrame, TableChannel } from "../transport/table";
import { Button } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";
import { CourseChart } from "./course";
import { useMatchReplies, useSlices } from "./replies";

const MOST_LABELS = 11;

function percent(chance: number): string {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

interface Props {
  frame: GameFrame;
  channel: TableChannel;
  /** The board's layer for the odds of the next throw. */
  overlay: SVGGElement;
  onClose: () => void;
}

export function OddsPanel({ frame, channel, overlay, onClose }: Props) {
  const [report, setReport] = useStateUntil<OddsReport>({ more: true }, [frame]);
  const [chances, setChances] = useState(true); // or else they are scores
  const { now, course, note, sums = [], marks = "" } = report;
  const panel = useRef<HTMLDivElement>(null);
  // Until a new position's figures come, it keeps its height, so that the board stays still.
  const lastHeight = useMemo(() => panel.current?.offsetHeight, [frame]);
  const [height, setHeight] = useStateUntil(lastHeight, [frame]);
  useSlices(channel, { type: "odds" }, report);
  useMatchReplies(channel, frame, ({ odds }) => {
    if (!odds) return;
    setReport(odds);
    setHeight(undefined);
    if (odds.course) setChances(odds.chances ?? true);
  });
  useLayoutEffect(() => {
    overlay.innerHTML = marks; // SVG that Python has drawn
    return () => overlay.replaceChildren();
  }, [marks]);
  return (
    <div
      ref={panel}
      class="tw-odds"
      role="group"
      aria-label={t("Odds")}
      tabIndex={0}
      style={{ flexBasis: height && `${height}px` }}
    >
      <div class="tw-heading">
        <b>{chances ? t("Chance to win") : t("Final score to expect")}</b>
        <Button onClick={onClose}>{t("Close")}</Button>
      </div>
      <div>
        {now?.map((figure, seat) => (
          <Prospect
            key={seat}
            seat={frame.seats[seat]}
            figure={figure}
            isChance={report.chances ?? true}
          />
        ))}
        {course && <CourseChart course={course} seats={frame.seats} chances={chances} />}
        <div class="tw-note">{note}</div>
        {sums.length > 0 && <Sums sums={sums} />}
      </div>
    </div>
  );
}

/** A seat's chance to win, with a bar, or the score that it can expect. */
function Prospect({ seat, figure, isChance }: { seat: Seat; figure: number; isChance: boolean }) {
  return (
    <div class="tw-chance">
      <bdi class="tw-name">{seat.name}</bdi>
      <span>
        {isChance && <i style={{ width: `${100 * figure}%`, background: seat.colour }} />}
      </span>
      <b>{isChance ? percent(figure) : figure.toFixed(Math.abs(figure) < 100 ? 1 : 0)}</b>
    </div>
  );
}

function Sums({ sums }: { sums: [sum: number, chance: number][] }) {
  const most = Math.max(...sums.map(([, chance]) => chance));
  const every = Math.ceil(sums.length / MOST_LABELS);
  return (
    <div>
      <b>{t("The next throw's sum")}</b>
      <div class="tw-sums">
        {sums.map(([sum, chance], index) => {
          const title = `${sum}: ${percent(chance)}`;
          return (
            <span key={sum} title={title} role="img" aria-label={title}>
              <i style={{ height: `${(30 * chance) / most}px` }} />
              {index % every ? "\u00a0" : sum}
            </span>
          );
        })}
      </div>
    </div>
  );
}
