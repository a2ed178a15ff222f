// The parts of a table that are text: the seats, the sheet and the final scores.

import { fill, h, Keyed, setAttributes } from "./dom";
import type { Picking } from "./picking";
import type { Frame, Seat, Sheet } from "./types";
import { t } from "./words";

export function badge({ colour }: Seat, index: number): HTMLElement {
  return h("span", "badge", { style: `background:${colour}`, "data-number": index + 1 });
}

export class Seats {
  readonly node = h("ol", "seats", { "aria-label": t("Players"), tabindex: 0 });
  private readonly nodes = new Keyed<HTMLElement>();
  private shown?: Seat[];

  draw(seats: Seat[]): void {
    if (seats === this.shown) return;
    this.shown = seats;
    const items = seats.map((seat, index) =>
      this.nodes.get(JSON.stringify([index, seat]), () => {
        const name = h("bdi", "name", {}, seat.name);
        const note = [seat.won && t("winner"), seat.note].filter(Boolean).join(", ");
        const state = { "aria-current": seat.active && "true", "data-won": seat.won };
        return h(
          "li",
          "seat",
          state,
          badge(seat, index),
          name,
          h("span", "note", { title: note }, note),
        );
      }),
    );
    fill(this.node, ...items);
    this.nodes.sweep();
    if (seats.length > 4) reveal(this.node, items[seats.findIndex((seat) => seat.active)]);
  }
}

/** Scroll one box to a child, and leave the notebook where it is. */
function reveal(box: HTMLElement, child?: HTMLElement | null): void {
  if (!child) return;
  requestAnimationFrame(() => {
    const left = child.offsetLeft + child.offsetWidth - box.clientWidth + 40;
    box.scrollTo(left, child.offsetTop - 4);
  });
}

export class ScoreSheet {
  readonly node = h("div", "sheet", { tabindex: 0, role: "group" });
  private shown = "";

  draw(sheet: Sheet | null): void {
    this.node.hidden = !sheet;
    if (JSON.stringify(sheet) === this.shown) return;
    this.shown = JSON.stringify(sheet);
    if (!sheet) {
      fill(this.node);
      return;
    }
    const mark = (column: number) => (column === sheet.column ? "current" : "");
    const head = sheet.head.map((name, i) =>
      h(name ? "th" : "td", mark(i), {}, h("bdi", "", {}, name)),
    );
    const rows = sheet.rows.map((row, index) => {
      const cells = row.map((cell, i) => {
        if (typeof cell === "string")
          return h(i ? "td" : "th", mark(i), { scope: !i && "row" }, cell);
        const about = {
          type: "button",
          "data-key": cell.key,
          "aria-label": cell.label,
          title: cell.label,
        };
        return h(
          "td",
          mark(i),
          {},
          h("button", cell.text === "0" ? "cell zero" : "cell", about, cell.text),
        );
      });
      return h("tr", sheet.bold.includes(index) ? "total" : "", {}, ...cells);
    });
    this.node.ariaLabel = sheet.title;
    fill(
      this.node,
      h("table", "", {}, h("thead", "", {}, h("tr", "", {}, ...head)), h("tbody", "", {}, ...rows)),
    );
    if (sheet.head.length > 4) reveal(this.node, head[sheet.column ?? -1]);
  }

  mark(picking: Picking): void {
    const live = picking.live();
    for (const cell of this.node.querySelectorAll<HTMLElement>("[data-key]")) {
      setAttributes(cell, { "data-live": live.has(cell.dataset.key ?? "") });
    }
  }
}

const CONFETTI = 36;

/** The final scores. */
export function standings({ scores, seats }: Frame): HTMLElement {
  const rows = scores.map(([index, score]) => {
    const seat = seats[index];
    const parts = [badge(seat, index), h("bdi", "name", {}, seat.name), h("b", "", {}, score)];
    return h("li", "", { "data-won": seat.won }, ...parts);
  });
  return h("ol", "standings", { "aria-label": t("Final scores"), tabindex: 0 }, ...rows);
}

/** Paper in the winners' colours falls over the board, and is gone. */
export function celebrate(stage: HTMLElement, seats: Seat[]): void {
  const colours = ["#ffd23f", "#fff", ...seats.filter(({ won }) => won).map((s) => s.colour)];
  const layer = stage.appendChild(h("div", "confetti", { "aria-hidden": "true" }));
  const falls = Array.from({ length: CONFETTI }, (_, index) => {
    const style = `left:${(100 * index) / CONFETTI}%;background:${colours[index % colours.length]}`;
    const end = `translate(${60 * Math.random() - 30}px,105cqh) rotate(${900 * Math.random()}deg)`;
    const timing = { duration: 1500 + 900 * Math.random(), delay: 700 * Math.random() };
    return layer.appendChild(h("i", "", { style })).animate({ transform: end }, timing).finished;
  });
  void Promise.allSettled(falls).then(() => layer.remove());
}
