// Each result travels from the device to its bar, and the bar grows as it lands.

import type { RefObject } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { ExperimentFrame, Series } from "../../protocol/blocks";
import { useRedraw } from "../../ui/hooks";

// In milliseconds.
const THROW = 450;
const SPIN = 900;
const FLIGHT = 500;
const BOUNCE = 110; // from one row of pegs to the next
const APART = 140; // between two results, if there are few
const STREAM = 1300; // from the first result of a run to the last, at most
const MAX_RUNS = 4; // that are in the air together

type Point = [x: number, y: number];

/** One run's results that have yet to land. A few of them stand for a thousand. */
interface Run {
  added: number[];
  stream: number[];
  landed: number;
  timers: number[];
  tokens: HTMLElement[];
}

/** The tally as it stands on the chart. Presses never wait: their results fly side by side. */
export function useFlights(frame: ExperimentFrame, stage: RefObject<HTMLElement | null>) {
  const redraw = useRedraw();
  const [tally] = frame.series;
  const air = useMemo(() => ({ runs: [] as Run[], before: tally, turn: 0 }), []);
  const ground = (keep: number) => {
    for (const { timers, tokens } of air.runs.splice(0, air.runs.length - keep)) {
      timers.forEach(clearTimeout);
      for (const token of tokens) token.remove();
    }
  };
  useMemo(() => {
    const { stream = [] } = frame.last;
    const added = tally.counts.map((count, n) => count - (air.before.counts[n] ?? 0));
    air.before = tally;
    if (!added.some(Boolean)) return;
    const isRun = stream.length > 0 && added.every((count) => count >= 0);
    air.turn += Number(isRun);
    if (!isRun || matchMedia("(prefers-reduced-motion: reduce)").matches) return ground(0);
    const run: Run = { added, stream, landed: 0, timers: [], tokens: [] };
    air.runs.push(run);
    ground(Math.min(MAX_RUNS, air.runs.length));
    launch(run, frame, stage, () => {
      if (++run.landed === stream.length) air.runs.splice(air.runs.indexOf(run), 1);
      redraw();
    });
  }, [frame]);
  useLayoutEffect(() => () => ground(0), []);
  return { shown: landed(tally, air.runs), turn: air.turn };
}

function landed(tally: Series, runs: Run[]): Series {
  if (!runs.length) return tally;
  const counts = tally.counts.map((count, column) =>
    runs.reduce((left, run) => left - aloft(run, column), count),
  );
  return { ...tally, counts, trials: counts.reduce((a, b) => a + b) };
}

/** How many of a column's results are still in the air. */
function aloft({ added, stream, landed }: Run, column: number): number {
  const own = (columns: number[]) => columns.filter((each) => each === column).length;
  const isWhole = own(stream) === added[column];
  return isWhole
    ? own(stream.slice(landed))
    : Math.ceil(added[column] * (1 - landed / stream.length));
}

function launch(
  run: Run,
  frame: ExperimentFrame,
  stage: RefObject<HTMLElement | null>,
  land: () => void,
) {
  const { kind, size } = frame.device;
  const [count, isGalton] = [run.stream.length, kind === "galton"];
  const isFew = count * APART <= STREAM + APART;
  const wait = isGalton ? 0 : count > 1 ? THROW / 2 : kind === "spinner" ? SPIN : THROW;
  const duration = FLIGHT + (isGalton ? Math.min(size, 12) * (isFew ? BOUNCE : BOUNCE / 3) : 0);
  const fly = (column: number) => {
    if (!stage.current) return;
    const token = document.createElement("i");
    token.className = "tw-token";
    token.textContent = isFew && !isGalton ? frame.columns[column] : "";
    const keyframes = route(stage.current, column, isGalton ? size : 0);
    stage.current.append(token);
    token.animate(keyframes, { duration, fill: "both" });
    run.tokens.push(token);
  };
  run.stream.forEach((column, n) => {
    const start = wait + n * Math.min(APART, STREAM / count);
    const arrive = () => {
      run.tokens.shift()?.remove();
      land();
    };
    run.timers.push(
      window.setTimeout(fly, start, column),
      window.setTimeout(arrive, start + duration),
    );
  });
}

/** From the device, or down through so many rows of pegs, to the top of a column's bar. */
function route(stage: HTMLElement, column: number, rows: number): Keyframe[] {
  const origin = stage.getBoundingClientRect();
  const place = (element: Element | null, down: number): Point => {
    const { x, y, width, height } = element?.getBoundingClientRect() ?? origin;
    return [x + width / 2 - origin.x, y + height * down - origin.y];
  };
  const at = ([x, y]: Point, easing: string) => ({ translate: `${x}px ${y}px`, easing });
  const end = at(place(stage.querySelectorAll(".tw-plot .tw-bar0")[column], 0), "linear");
  if (!rows) {
    const source =
      stage.querySelector(".tw-pieces:not(:empty)") ?? stage.querySelector(".tw-device");
    return [at(place(source, 0.5), "ease-in-out"), end];
  }
  const lines = [...stage.querySelectorAll(".tw-galton > div")];
  const pegs = bounces(rows, column).map((rights, row) => place(lines[row].children[rights], 0));
  const [[x, y], [, bottom]] = [pegs[0], pegs[rows - 1]];
  const chute: Point = [place(stage.querySelectorAll(".tw-column")[column], 0)[0], bottom + 14];
  const path: Point[] = [[x, y - 20], ...pegs, chute];
  return [...path.map((point) => at(point, "ease-in")), end];
}

/** The rights taken before each row. Given their number, every order of them is as likely. */
function bounces(rows: number, rights: number): number[] {
  const taken = [0];
  for (let row = 0; row < rows - 1; row++)
    taken.push(taken[row] + Number(Math.random() * (rows - row) < rights - taken[row]));
  return taken;
}
