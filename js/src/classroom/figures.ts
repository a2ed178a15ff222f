// The table of figures under a chart.

import { button, fill, h } from "../dom";
import { numeral, t } from "../words";
import { sharesOf } from "./chart";
import type { Exact, Results, Series } from "./types";

function percent(share: number): string {
  return numeral(share, share > 0 && share < 0.001 ? 2 : 1, "percent");
}

function cell(main: string, below = ""): HTMLElement {
  return h("td", "", {}, main, below && h("small", "", {}, below));
}

export class Figures {
  readonly node = h("div", "figures", {
    tabindex: 0,
    role: "group",
    "aria-label": t("The figures"),
  });
  private hasMean = false;
  private shown = "";

  constructor(private readonly remove?: (name: string) => void) {}

  draw({ columns, series, students = [], exact }: Results): void {
    const content = JSON.stringify([series, students, exact]);
    if (content === this.shown) return;
    this.shown = content;
    this.hasMean = [...series, exact].some((each) => typeof each?.mean === "number");
    const heads = [this.hasMean && t("mean"), t("trials"), ...columns].filter(Boolean);
    const head = heads.map((name) => h("th", "", { scope: "col" }, name));
    const rows = [
      ...series.filter((each, n) => !n || each.trials).map((each) => this.counted(each, "total")),
      exact && this.exact(exact),
      ...students.map((each) => this.counted(each, "")),
    ];
    const top = h("tr", "", {}, h("td"), ...head);
    fill(this.node, h("table", "", {}, h("thead", "", {}, top), h("tbody", "", {}, ...rows)));
  }

  private counted(series: Series, kind: string): HTMLElement {
    const { name, counts, trials, mean } = series;
    const shares = sharesOf(series).map((share) => (trials ? percent(share) : "–"));
    const cells = counts.map((count, n) => cell(numeral(count), shares[n]));
    const remove = !kind && Boolean(this.remove) && button("×", () => {});
    if (remove) {
      remove.ariaLabel = t("Remove {name}", { name });
      // The next student's row moves up, under the second click of a double click.
      remove.onclick = (event) => event.detail > 1 || this.remove?.(name);
    }
    return this.row(kind, name, cells, mean, numeral(trials), remove);
  }

  private exact({ name, shares, fractions, mean }: Exact): HTMLElement {
    const cells = shares.map((share, n) =>
      fractions.length ? cell(fractions[n], percent(share)) : cell(percent(share)),
    );
    return this.row("total truth", name, cells, mean, "", false);
  }

  private row(
    kind: string,
    name: string,
    cells: HTMLElement[],
    mean: number | null,
    trials: string,
    remove: HTMLElement | false,
  ): HTMLElement {
    const who = h("th", "", { scope: "row" }, remove, h("bdi", "", {}, name));
    // The mean and the trials come first, since a narrow screen shows only the first columns.
    const sums = [
      ...(this.hasMean ? [typeof mean === "number" ? numeral(mean, 2) : ""] : []),
      trials,
    ];
    return h("tr", kind, {}, who, ...sums.map((words) => h("td", "sum", {}, words)), ...cells);
  }
}
