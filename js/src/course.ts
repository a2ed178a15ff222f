// A line for each seat, over the steps of a game.

import { s } from "./dom";
import type { Point, Seat } from "./types";
import { t } from "./words";

type Course = [number, number[]][];

const DASHES = ["", "6 3", "2 3", "8 3 2 3"]; // so that colour is not the only signal
const HEIGHT = 60;

function label(words: string, [x, y]: Point, look: object): SVGElement {
  const node = s("text", { x, y, "font-size": 10, fill: "currentColor", ...look });
  node.textContent = words;
  return node;
}

export function courseChart(course: Course, seats: Seat[]): SVGElement {
  const last = Math.max(1, course.at(-1)?.[0] ?? 1);
  const chart = frame("-2 -2 204 64", 200, t("The chances over the game so far"));
  const place = (step: number, n: number): Point => [(200 * step) / last, HEIGHT * (1 - n)];
  chart.append(...lines(course, seats, place));
  return chart;
}

/** With a scale, a line at the step on show, and numbered marks at (step, seat). */
export function reviewChart(
  course: Course,
  seats: Seat[],
  { chances, now, marks }: { chances: boolean; now: number; marks: number[][] },
): SVGElement {
  const last = Math.max(1, course.at(-1)?.[0] ?? 1);
  const all = course.flatMap(([, values]) => values);
  const [low, high] = chances
    ? [0, 1]
    : [Math.floor(Math.min(...all)), Math.ceil(Math.max(...all))];
  const place = (step: number, n: number): Point => [
    (300 * step) / last,
    (HEIGHT * (high - n)) / (high - low || 1),
  ];
  const chart = frame("-32 -9 350 78", 300, t("Each player's prospects over the game"));
  for (const n of [low, (low + high) / 2, high]) {
    const words = chances ? `${100 * n}%` : `${n}`;
    chart.append(label(words, [-4, place(0, n)[1] + 3], { "text-anchor": "end" }));
  }
  chart.append(s("path", { d: `M${place(now, 0)[0]} -6V66`, stroke: "currentColor" }));
  chart.append(...lines(course, seats, place));
  for (const [index, [step, seat]] of marks.entries()) {
    const [, values] = course.find(([at]) => at >= step) ?? course[0];
    const [x, y] = place(step, values[seat]);
    const look = { "text-anchor": "middle", fill: "#26222e", "font-weight": 700 };
    chart.append(s("circle", { cx: x, cy: y, r: 6.5, fill: "#ffd23f", stroke: "#26222e" }));
    chart.append(label(`${index + 1}`, [x, y + 3.5], look));
  }
  return chart;
}

function frame(viewBox: string, width: number, words: string): SVGElement {
  const chart = s("svg", { viewBox, role: "img", "aria-label": words });
  const d = [0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}H${width}`).join("");
  chart.append(s("path", { d, stroke: "currentColor", opacity: 0.2 }));
  return chart;
}

function lines(course: Course, seats: Seat[], place: (step: number, n: number) => Point) {
  return seats.map(({ colour }, seat) =>
    s("polyline", {
      points: course.map(([step, values]) => place(step, values[seat])).join(" "),
      fill: "none",
      stroke: colour,
      "stroke-width": 2,
      "stroke-dasharray": DASHES[seat % 4],
    }),
  );
}
