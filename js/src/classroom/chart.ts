// Shares as columns, in HTML so that the words stay readable on a phone and on a projector.

import { fill, h } from "../dom";
import { t } from "../words";
import type { Results, Series } from "./types";

const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.25];

export function sharesOf({ counts, trials }: Series): number[] {
  return counts.map((count) => count / (trials || 1));
}

export class Chart {
  readonly node = h("div", "chart", { role: "img" });
  private readonly lines = h("div", "lines");
  private readonly plot = h("div", "plot");
  private readonly legend = h("div", "legend");
  private columns: { bars: HTMLElement[]; marks: HTMLElement }[] = [];

  draw(frame: Results): void {
    if (!this.columns.length) this.build(frame);
    // One student with a handful of trials would flatten the rest, so is only in the table.
    const trials = (frame.students ?? []).map((each) => each.trials).sort((a, b) => a - b);
    const enough = (frame.students ?? []).filter(
      (each) => 3 * each.trials > trials[trials.length >> 1],
    );
    const [series, students] = [frame.series.map(sharesOf), enough.map(sharesOf)];
    const most =
      Math.max(...students.flat(), ...series.flat(), ...(frame.exact?.shares ?? [])) || 0.5;
    const step = STEPS.find((each) => most <= 4.5 * each) ?? 0.25;
    const count = Math.ceil(most / step - 1e-9);
    const at = (share: number) => `${Math.min(100, (100 * share) / (count * step))}%`;
    const line = (n: number) =>
      h("span", "", { style: `bottom:${at(n * step)}` }, `${Math.round(100 * n * step)}%`);
    fill(this.lines, ...Array.from({ length: count + 1 }, (_, n) => line(n)));
    for (const [column, { bars, marks }] of this.columns.entries()) {
      for (const [n, bar] of bars.entries()) {
        bar.style.height = at(series[n][column]);
        bar.hidden = n > 0 && !frame.series[n].trials;
      }
      const span = frame.series[1]?.trials ? 30 : 68;
      const dots = students.map((shares, n) => {
        const left = 16 + span * ((n * 0.618) % 1);
        return h("i", "student", { style: `bottom:${at(shares[column])};left:${left}%` });
      });
      const style = `bottom:${at(frame.exact?.shares[column] ?? 0)}`;
      fill(marks, frame.exact && h("i", "exact", { style }), ...dots);
    }
    this.explain(frame);
  }

  private build({ columns, series, title }: Results): void {
    this.node.ariaLabel = t("A chart of “{title}”. The table after it has the figures.", { title });
    this.columns = columns.map(() => ({
      bars: series.map((_, n) => h("i", `bar bar${n}`)),
      marks: h("div", "marks"),
    }));
    const nodes = this.columns.map(({ bars, marks }) => h("div", "column", {}, ...bars, marks));
    fill(this.plot, this.lines, ...nodes);
    const labels = columns.map((label) => h("span", "", {}, label));
    const kind = columns.length > 8 ? "labels many" : "labels";
    fill(this.node, this.plot, h("div", kind, {}, ...labels), this.legend);
  }

  private explain({ series, students, exact }: Results): void {
    const key = (look: string, words: string) => h("span", "", {}, h("i", look), words);
    fill(
      this.legend,
      ...series.map(
        (s, n) =>
          (!n || s.trials > 0) &&
          key(`bar${n}`, t("{name}: {n:trial}", { name: s.name, n: s.trials })),
      ),
      Boolean(students?.length) && key("student", t("One student")),
      exact && key("exact", exact.name),
    );
  }
}
