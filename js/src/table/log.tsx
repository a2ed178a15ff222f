// What has happened: the latest turns, in their players' colours, and the history on request.

import type { ComponentProps } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Position, Seat, TableFrame } from "../protocol/table";
import type { TableChannel } from "../transport/table";
import { Badge } from "../ui/badge";
import { flag } from "../ui/controls";
import { useLatestTruthy } from "../ui/hooks";
import { t } from "../ui/words";

export type LogEntry = Position["log"][number];

const TURNS = 3;
const MOST_STEPS = 12;

/** How many turns ago each step was, newest first. A turn is a run of one seat's steps. */
export function ages(log: LogEntry[]): number[] {
  let [age, whose] = [0, null as number | null];
  return [...log].reverse().map(([, , seat]) => {
    if (seat !== null && whose !== null && seat !== whose) age++;
    whose = seat ?? whose;
    return age;
  });
}

/** The newest entry, and under it as many more as there is room for. */
export function Log({ frame: { log, seats } }: { frame: Position }) {
  const latest = log.slice(-MOST_STEPS);
  const age = ages(latest);
  const [newest, ...older] = latest
    .reverse()
    .map(
      (entry, index) =>
        age[index] < TURNS && (
          <Line key={`${entry}`} entry={entry} seats={seats} isOld={age[index] > 0} />
        ),
    );
  return (
    <div class="tw-log" role="group" aria-label={t("What has happened")}>
      <ol class="tw-latest">{newest}</ol>
      <ol class="tw-older">{older}</ol>
    </div>
  );
}

/** While this is open, Python sends the log of a long game further back. */
export function History({ frame, channel }: { frame: Position; channel: TableChannel }) {
  const { log, seats, unlogged } = frame;
  const isLong = useLatestTruthy(unlogged > 0, []);
  useLayoutEffect(() => {
    if (!isLong) return;
    channel.post({ type: "history", is_open: true });
    return () => channel.post({ type: "history", is_open: false });
  }, [isLong]);
  return (
    <ol class="tw-history" aria-label={t("History")}>
      {log.map((entry) => <Line key={`${entry}`} entry={entry} seats={seats} />).reverse()}
      {unlogged > 0 && <li>{t("Not shown: {n:step} before these.", { n: unlogged })}</li>}
    </ol>
  );
}

export function Line({
  entry: [, lines, seat],
  seats,
  isOld,
  ...rest
}: {
  entry: LogEntry;
  seats: Seat[];
  isOld?: boolean;
} & ComponentProps<"li">) {
  const colour = seat === null ? undefined : seats[seat].colour;
  return (
    <li style={{ "--tw-seat": colour }} data-old={flag(isOld)} {...rest}>
      {seat !== null && <Badge seat={seat} colour={seats[seat].colour} aria-hidden />}
      <span>{lines.join(" ")}</span>
    </li>
  );
}

/** Tells a screen reader of the steps from `since` on, and whose turn it is. */
export function Announcer({ frame, since }: { frame: TableFrame; since: number }) {
  const words = useMemo(() => {
    const news = frame.log.filter(([step]) => step >= since).flatMap(([, lines]) => lines);
    return [...news.slice(-MOST_STEPS), frame.status].join(" ");
  }, [frame.revision]);
  return (
    <div class="tw-spoken" aria-live="polite">
      {/* A fresh node, so that the same words twice are heard twice. */}
      <p key={frame.revision}>{words}</p>
    </div>
  );
}
