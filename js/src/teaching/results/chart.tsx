// Shares as columns, in HTML so that the words stay readable on a phone and on a projector.

import type { ComponentChildren } from "preact";
import type { ResultsFrame, Series } from "../../protocol/blocks";
import { classes } from "../../ui/controls";
import { t } from "../../ui/words";

const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25];

interface Props {
  frame: Pick<ResultsFrame, "title" | "columns" | "series" | "exact">;
  students: Series[];
  /** Each column's share under a curve that is drawn over the bars. */
  curve?: number[];
  /** What goes under the plot, in place of the labels and the legend. */
  children?: ComponentChildren;
}

export const longestWord = (text: string) => Math.max(...text.split(/[ –]/).map((w) => w.length));

export function sharesOf({ counts, trials }: Series): number[] {
  return counts.map((count) => count / (trials || 1));
}

/** The first series is always shown, and the simulation once it has been run. */
export const isShown = ({ trials }: Series, n: number) => n === 0 || trials > 0;

/** A student with a handful of trials would flatten the rest, so is only in the table. */
function withEnoughTrials(students: Series[]): Series[] {
  const trials = students.map((each) => each.trials).sort((a, b) => a - b);
  const median = trials[Math.floor(trials.length / 2)];
  return students.filter((each) => 3 * each.trials > median);
}

/** Round shares for the grid's lines, and a function that gives any share's height. */
function scale(shares: number[]) {
  const most = Math.max(...shares) || 0.5;
  const step = STEPS.find((each) => most <= 4.5 * each) ?? 0.25;
  const count = Math.ceil(most / step - 1e-9);
  return {
    lines: Array.from({ length: count + 1 }, (_, n) => n * step),
    height: (share: number) => `${Math.min(100, (100 * share) / (count * step))}%`,
  };
}

export function Chart({ frame, students, curve = [], children }: Props) {
  const { title, columns, series, exact } = frame;
  const [bars, dots] = [series.map(sharesOf), withEnoughTrials(students).map(sharesOf)];
  const { lines, height } = scale([...bars, ...dots, exact?.shares ?? [], curve].flat());
  // The golden ratio spreads any number of dots evenly across the class's bar.
  const left = (n: number) => `${16 + (series[1]?.trials ? 30 : 68) * ((n * 0.618) % 1)}%`;
  const label = t("A chart of “{title}”. The table after it has the figures.", { title });
  return (
    <div class="tw-chart" role="img" aria-label={label}>
      <div class="tw-plot">
        <div class="tw-lines">
          {lines.map((share) => (
            <span style={{ bottom: height(share) }}>{`${Math.round(100 * share)}%`}</span>
          ))}
        </div>
        {columns.map((_, column) => (
          <div class="tw-column">
            {bars.map((shares, n) => (
              <i
                class={`tw-bar tw-bar${n}`}
                hidden={!isShown(series[n], n)}
                style={{ height: height(shares[column]) }}
              />
            ))}
            <div class="tw-marks">
              {exact && <i class="tw-exact" style={{ bottom: height(exact.shares[column]) }} />}
              {dots.map((shares, n) => (
                <i class="tw-student" style={{ bottom: height(shares[column]), left: left(n) }} />
              ))}
            </div>
          </div>
        ))}
        {curve.length > 0 && <Curve heights={curve.map((share) => parseFloat(height(share)))} />}
      </div>
      {children ?? (
        <>
          <Labels columns={columns} />
          <Legend frame={frame} students={students} />
        </>
      )}
    </div>
  );
}

/** A smooth line through the middle of each column, by Catmull and Rom's spline. */
function Curve({ heights }: { heights: number[] }) {
  const y = (n: number) => 100 - heights[Math.min(heights.length - 1, Math.max(0, n))];
  const slope = (n: number) => (y(n + 1) - y(n - 1)) / 6;
  const to = (n: number) => `S${n - 1 / 3} ${Math.min(100, y(n) - slope(n))} ${n} ${y(n)}`;
  const pieces = heights.map((_, n) => (n ? to(n) : `M0 ${y(0)}`));
  const box = `-.5 0 ${heights.length} 100`;
  return (
    <svg aria-hidden="true" class="tw-curve" viewBox={box} preserveAspectRatio="none">
      <path d={pieces.join("")} vector-effect="non-scaling-stroke" />
    </svg>
  );
}

const longestOf = (names: string[]) => Math.max(...names.map((name) => name.length));

/**
 * Where numbers are too many to name, every so many are; and half of those on a phone.
 * Crowded bins are marked only at their lower edges.
 */
export function Labels({ columns }: { columns: string[] }) {
  const room = columns.length * longestOf(columns);
  const areNumbers = columns.every((name) => /^[<≤−\d]/.test(name));
  const edges = columns.map((name) =>
    /^(−?[\d.,]+)(?:\+$|–[\d.,]+$| \p{L}+ −?[\d.,]+$)/u.exec(name),
  );
  const areEdges = room > 60 && areNumbers && edges.slice(1).every(Boolean);
  const names = areEdges ? edges.map((edge) => edge?.[1] ?? "") : columns;
  const isThinned = areEdges || (room > 90 && areNumbers);
  const every = Math.ceil((names.length * (longestOf(names) + 1)) / (areEdges ? 60 : 76));
  const letters = (Math.max(...names.map(longestWord)) * names.length) / (isThinned ? every : 1);
  const isWordy = letters > 36; // for a phone
  const look = isThinned ? "tw-thinned" : isWordy && "tw-wordy";
  const rank = (n: number) =>
    (n - 1) % every ? "tw-unnamed" : (n - 1) % (2 * every) ? "tw-minor" : "";
  return (
    <div
      class={classes("tw-labels", names.length > 8 && "tw-many", areEdges && "tw-edges", look)}
      style={{ "--letters": letters }}
    >
      {names.map((name, n) => (
        <span class={classes(isThinned && rank(n))}>{name}</span>
      ))}
    </div>
  );
}

function Legend({ frame: { series, exact }, students }: Props) {
  const entry = (look: string, words: string) => (
    <span>
      <i class={look} />
      {words}
    </span>
  );
  const counted = ({ name, trials }: Series) => t("{name}: {n:trial}", { name, n: trials });
  return (
    <div class="tw-legend">
      {series.map((each, n) => isShown(each, n) && entry(`tw-bar${n}`, counted(each)))}
      {students.length > 0 && entry("tw-student", t("One student"))}
      {exact && entry("tw-exact", exact.name)}
    </div>
  );
}
