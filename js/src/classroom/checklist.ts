// Tallies in a table, each with a box that says whether it counts.

import { fill, h } from "../dom";
import { numeral, t } from "../words";
import type { Ticked } from "./types";

export function checklist(
  label: string,
  columns: string[],
  rows: Ticked[],
  tick: (place: number, ticked: boolean) => void,
): HTMLElement {
  const lines = rows.map(({ name, counts, trials, place, ticked }) => {
    const box = h("input", "", { type: "checkbox", checked: ticked });
    box.onchange = () => tick(place, box.checked);
    const who = h("label", "switch", {}, box, h("bdi", "", {}, name));
    const cells = counts.map((count) => h("td", "", {}, numeral(count)));
    const sum = h("td", "sum", {}, numeral(trials));
    return h("tr", "", {}, h("th", "", { scope: "row" }, who), sum, ...cells);
  });
  const heads = [t("trials"), ...columns].map((name) => h("th", "", { scope: "col" }, name));
  const head = h("thead", "", {}, h("tr", "", {}, h("td"), ...heads));
  const table = h("table", "", {}, head, h("tbody", "", {}, ...lines));
  return h("div", "figures checklist", { tabindex: 0, role: "group", "aria-label": label }, table);
}

/** A part of a card that is built afresh only when more than its ticks has changed. */
export class Section {
  readonly node = h("div", "section", { hidden: true });
  private shown = "";

  draw(content: unknown[], ticks: boolean[], build: () => (HTMLElement | false)[]): void {
    const look = JSON.stringify(content, (key, value) => (key === "ticked" ? undefined : value));
    this.node.hidden = !content.length;
    if (look !== this.shown) fill(this.node, ...(content.length ? build() : []));
    this.shown = look;
    this.node.querySelectorAll("input").forEach((box, index) => {
      box.checked = ticks[index];
    });
  }
}
