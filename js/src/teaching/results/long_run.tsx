// The running share of an outcome, or the running mean, as the trials go on.

import { useState } from "preact/hooks";
import type { ExperimentFrame } from "../../protocol/blocks";
import { Select } from "../../ui/controls";
import { numeral, t } from "../../ui/words";
import { Drawer } from "../parts";
import { ask, type BlockProps } from "../requests";
import { ScrollingTable } from "./figures";

/** Round numbers, a few steps apart, from `low` or less to `high` or more. */
function ticks(low: number, high: number): number[] {
  const least = (high - low || Math.abs(high) || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((each) => each * power >= least) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, n) => (first + n) * step);
}

const percentOf = (axis: number[], value: number) =>
  (100 * (value - axis[0])) / (axis[axis.length - 1] - axis[0]);

/** Only the first `trials` trials are drawn, since the rest may still be in the air. */
type Props = BlockProps<ExperimentFrame> & { trials: number };

export function LongRun(props: Props) {
  const [isOpen, setOpen] = useState(props.frame.long_run.is_open);
  return (
    <Drawer
      title={t("The long run")}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      {isOpen && <Contents {...props} />}
    </Drawer>
  );
}

function Contents({ frame, channel, trials }: Props) {
  const { column, has_mean, line } = frame.long_run;
  const shares = frame.columns.map((outcome, n): [number, string] => [
    n,
    t("The share of {outcome}", { outcome }),
  ]);
  const choices: [number, string][] = has_mean ? [[-1, t("The mean")], ...shares] : shares;
  const rough = frame.binned ? "≈" : "";
  const written = (value: number) =>
    column < 0 ? rough + numeral(value, 2) : numeral(value, 1, "percent");
  // The first point with each number of digits, and the latest.
  const digits = (n: number) => String(line[n]?.[0] ?? "").length;
  const stops = line.filter((_, n) => digits(n) !== digits(n - 1) || n === line.length - 1);
  return (
    <>
      <label class="tw-row">
        {t("Follow")}
        <Select
          choices={choices}
          value={column}
          onChange={(column) => ask(channel, { type: "follow", column })}
        />
      </label>
      <Line frame={frame} trials={trials} />
      {stops.length > 0 && (
        <ScrollingTable label={t("After so many trials")} heads={stops.map(([n]) => numeral(n))}>
          <tr>
            <th scope="row">{column < 0 ? t("mean") : frame.columns[column]}</th>
            {stops.map(([, value]) => (
              <td>{written(value)}</td>
            ))}
          </tr>
        </ScrollingTable>
      )}
    </>
  );
}

function Line({ frame, trials }: Omit<Props, "channel">) {
  const { column, line, exact } = frame.long_run;
  const [isMean, all] = [column < 0, frame.series[0].trials];
  // Once there are many trials, the first few may run off the chart, or they would flatten it.
  const values = [
    ...line.filter(([n]) => all < 100 || n >= 5 || n === all).map(([, y]) => y),
    exact ?? [],
  ].flat();
  const bounds = isMean && values.length ? values : [0, ...values, Math.max(...values) > 0 ? 0 : 1];
  const [xs, ys] = [ticks(0, Math.max(all, 10)), ticks(Math.min(...bounds), Math.max(...bounds))];
  const points = line
    .filter(([n]) => n <= trials)
    .map(([n, y]) => [percentOf(xs, n), 100 - percentOf(ys, y)]);
  const [x, y] = points[points.length - 1] ?? [];
  const places = Math.max(0, -Math.floor(Math.log10(ys[1] - ys[0]) + 1e-9));
  const height = (value: number) => ({ bottom: `${percentOf(ys, value)}%` });
  const label = t("A chart of “{title}”. The table after it has the figures.", {
    title: t("The long run"),
  });
  return (
    <div class="tw-chart tw-long-run" role="img" aria-label={label}>
      <div class="tw-graph">
        <div class="tw-lines">
          {ys.map((value) => (
            <span style={height(value)}>
              {isMean ? numeral(value, places) : numeral(value, Math.max(places - 2, 0), "percent")}
            </span>
          ))}
        </div>
        {exact !== null && <i class="tw-limit" style={height(exact)} />}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polyline points={points.join(" ")} />
        </svg>
        {y >= 0 && y <= 100 && <i class="tw-tip" style={{ left: `${x}%`, top: `${y}%` }} />}
      </div>
      <div class="tw-axis">
        {xs.map((n) => (
          <span>{numeral(n)}</span>
        ))}
      </div>
      <div class="tw-graph-key">
        <span>{t("trials")}</span>
        {exact !== null && (
          <span>
            <i class="tw-limit" />
            {frame.exact?.name}: {isMean ? numeral(exact, 2) : numeral(exact, 1, "percent")}
          </span>
        )}
      </div>
    </div>
  );
}
