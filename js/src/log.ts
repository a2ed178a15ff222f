// What has happened: the latest turns, in their players' colours, and the history on request.

import { fill, h, Keyed, setAttributes } from "./dom";
import { badge } from "./panels";
import type { Frame, Told } from "./types";
import { t } from "./words";

const TURNS = 3; // on show beside a wide board
const MOST_STEPS = 12;

/** How many turns ago each step was, newest first. A turn is a run of one seat's steps. */
export function ages(log: Told[]): number[] {
  let [age, whose] = [0, null as number | null];
  return [...log].reverse().map(([, , seat]) => {
    if (seat !== null && whose !== null && seat !== whose) age++;
    whose = seat ?? whose;
    return age;
  });
}

export class Log {
  /** Newest first, so that nothing has to scroll. */
  readonly node = h("ol", "log", { "aria-label": t("What has happened"), tabindex: 0 });
  readonly history = h("ol", "history", { "aria-label": t("History") });
  readonly spoken = h("div", "spoken", { "aria-live": "polite" });
  private readonly nodes = new Keyed<HTMLElement>();

  draw(frame: Frame, since: number): void {
    const age = ages(frame.log);
    const latest = frame.log.slice(-MOST_STEPS).reverse();
    const steps = latest
      .filter((_, index) => age[index] < TURNS)
      .map((told, index) => {
        const node = this.nodes.get(`${told}`, () => line(frame, told));
        setAttributes(node, { "data-old": age[index] > 0 });
        return node;
      });
    fill(this.node, ...steps);
    this.nodes.sweep();
    const news = frame.log.filter(([step]) => step >= since).flatMap(([, lines]) => lines);
    // A fresh node, so that the same words twice are heard twice.
    fill(this.spoken, h("p", "", {}, [...news.slice(-12), frame.status].join(" ")));
  }

  /** The history is on the page only while it is open. */
  drawHistory(frame: Frame | null): void {
    fill(this.history, ...(frame?.log.map((told) => line(frame, told)).reverse() ?? []));
  }
}

function line({ seats }: Frame, [, lines, index]: Told): HTMLElement {
  const seat = seats[index ?? -1];
  const style = seat && `--tw-seat:${seat.colour}`;
  const mark = seat && badge(seat, index ?? 0);
  if (mark) mark.ariaHidden = "true";
  return h("li", "", { style }, mark, h("span", "", {}, lines.join(" ")));
}
