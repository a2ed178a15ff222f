// A line for each seat, over the steps of a game.

import type { Seat } from "../protocol/table";
import { t } from "../ui/words";
import type { Point } from "./svg";

const DASHES = ["", "6 3", "2 3", "8 3 2 3"]; // so that colour is not the only signal
const HEIGHT = 60;

interface Props {
  course: [step: number, values: number[]][];
  seats: Seat[];
  chances: boolean;
  /** Where it ends, if not at its last point. */
  steps?: number;
}

/** The range of a course's values, and where a value at a step goes in a chart of this width. */
function scale({ course, chances, steps }: Props, width: number) {
  const all = course.flatMap(([, values]) => values);
  const [low, high] =
    chances || !all.length ? [0, 1] : [Math.floor(Math.min(...all)), Math.ceil(Math.max(...all))];
  const last = Math.max(1, steps ?? course.at(-1)?.[0] ?? 1);
  const place = (step: number, n: number): Point => [
    (width * step) / last,
    (HEIGHT * (high - n)) / (high - low || 1),
  ];
  return { low, high, place };
}

function Lines({ width, ...props }: Props & { width: number }) {
  const { place } = scale(props, width);
  const grid = [0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}H${width}`).join("");
  return (
    <>
      <path d={grid} stroke="currentColor" opacity={0.2} vector-effect="non-scaling-stroke" />
      {props.seats.map(({ colour }, seat) => (
        <polyline
          key={seat}
          points={props.course.map(([step, values]) => place(step, values[seat])).join(" ")}
          fill="none"
          stroke={colour}
          stroke-width={2}
          vector-effect="non-scaling-stroke"
          stroke-dasharray={DASHES[seat % DASHES.length]}
        />
      ))}
    </>
  );
}

export function CourseChart(props: Props) {
  return (
    <svg viewBox="-2 -2 204 64" role="img" aria-label={t("The chances over the game so far")}>
      <Lines {...props} width={200} />
    </svg>
  );
}

/** A course that fills its box, with a scale, a line at the step on show, and numbered marks. */
export function ReviewChart(props: Props & { now: number; marks: [number, number, string][] }) {
  const { course, chances, now, marks } = props;
  const { low, high, place } = scale(props, 100);
  const at = (step: number, n: number) => {
    const [x, y] = place(step, n);
    return { x: `${x}%`, y: `${(100 * y) / HEIGHT}%` };
  };
  return (
    <svg role="img" aria-label={t("Each player's prospects over the game")} font-size={11}>
      {[low, (low + high) / 2, high].map((n, index) => (
        <text key={index} {...at(0, n)} dx={-5} dy={4} fill="currentColor" text-anchor="end">
          {chances ? `${100 * n}%` : n}
        </text>
      ))}
      <svg viewBox={`0 0 100 ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <Lines {...props} width={100} />
      </svg>
      <rect {...at(now, high)} width={2} height="100%" fill="currentColor" />
      {marks.map(([step, seat], index) => {
        const [, values] = course.find(([each]) => each >= step) ?? course[0];
        return (
          <svg key={step} {...at(step, values[seat])} aria-hidden="true">
            <circle r={8} fill="#ffd23f" stroke="#26222e" />
            <text y={4} fill="#26222e" font-weight={700} text-anchor="middle">
              {index + 1}
            </text>
          </svg>
        );
      })}
    </svg>
  );
}
