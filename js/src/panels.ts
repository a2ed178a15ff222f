// The parts of a table that are text: the seats, the sheet and the log.

import { fill, h, Keyed, setAttributes } from "./dom";
import type { Picking } from "./picking";
import type { Frame, Seat, Sheet } from "./types";
import { t } from "./words";

export class Seats {
  readonly node = h("ol", "seats", { "aria-label": t("Players"), tabindex: 0 });
  private readonly nodes = new Keyed<HTMLElement>();

  draw(seats: Seat[]): void {
    const items = seats.map((seat, index) =>
      this.nodes.get(JSON.stringify([index, seat]), () => {
        const badge = h("span", "badge", { style: `background:${seat.colour}` }, String(index + 1));
        const name = h("bdi", "name", {}, seat.name);
        const note = [seat.won && t("winner"), seat.note].filter(Boolean).join(", ");
        const state = { "aria-current": seat.active && "true", "data-won": seat.won };
        return h("li", "seat", state, badge, name, h("span", "note", { title: note }, note));
      }),
    );
    fill(this.node, ...items);
    this.nodes.sweep();
    if (seats.length > 6) reveal(this.node, items[seats.findIndex((seat) => seat.active)]);
  }
}

/** Scroll one box to a child, and leave the notebook where it is. */
function reveal(box: HTMLElement, child?: HTMLElement | null): void {
  if (!child) return;
  box.scrollTo(child.offsetLeft + child.offsetWidth - box.clientWidth + 8, child.offsetTop - 4);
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

export class Log {
  /** Newest first, so that nothing has to scroll. */
  readonly node = h("ol", "log", { "aria-label": t("What has happened"), tabindex: 0 });
  readonly spoken = h("div", "spoken", { "aria-live": "polite" });
  private readonly nodes = new Keyed<HTMLElement>();

  draw(frame: Frame, since: number): void {
    const steps = frame.log.map(([step, lines]) =>
      this.nodes.get(`${step} ${lines}`, () => h("li", "", {}, lines.join(" "))),
    );
    fill(this.node, ...steps.reverse());
    this.nodes.sweep();
    const news = frame.log.filter(([step]) => step >= since).flatMap(([, lines]) => lines);
    // A fresh node, so that the same words twice are heard twice.
    fill(this.spoken, h("p", "", {}, [...news.slice(-12), frame.status].join(" ")));
  }
}
