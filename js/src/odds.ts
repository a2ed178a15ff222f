// The odds panel. It asks Python for one slice of work at a time, for as long as there is more.

import { courseChart } from "./course";
import { button, fill, h } from "./dom";
import type { Link } from "./link";
import type { Frame, Odds, Seat } from "./types";
import { t } from "./words";

const REST = 5; // milliseconds between slices

function percent(chance: number): string {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

function bar({ name, colour }: Pick<Seat, "name" | "colour">, chance: number): HTMLElement {
  const filled = h("i", "", { style: `width:${100 * chance}%;background:${colour}` });
  const parts = [h("bdi", "name", {}, name), h("span", "", {}, filled)];
  return h("div", "chance", {}, ...parts, h("b", "", {}, percent(chance)));
}

export class OddsPanel {
  readonly node = h("div", "odds", {
    hidden: true,
    role: "group",
    "aria-label": t("Odds"),
    tabindex: 0,
  });
  private readonly figures = h("div");
  private seats: Seat[] = [];
  private marks = "";
  private timer = 0;

  constructor(
    private readonly link: Link,
    private readonly overlay: SVGGElement,
  ) {
    const close = button(t("Close"), () => {
      link.model.set("odds", false);
      link.model.save_changes();
    });
    fill(
      this.node,
      h("div", "heading", {}, h("b", "", {}, t("Chance to win")), close),
      this.figures,
    );
  }

  /** The position, the viewer or the switch has changed, so what is shown no longer holds. */
  reset({ seats, disabled }: Frame): void {
    this.seats = seats;
    const isOff = !this.link.model.get("odds") || disabled.includes("odds");
    if (isOff && this.node.hidden) return;
    this.node.hidden = isOff;
    // It keeps its height, so that the board stays still.
    this.node.style.flexBasis =
      isOff || !this.figures.firstChild ? "" : `${this.node.offsetHeight}px`;
    this.mark("");
    fill(this.figures);
    this.stop();
    if (!this.node.hidden) this.ask();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private ask(): void {
    this.stop();
    this.timer = window.setTimeout(
      () => (this.link.waiting ? this.ask() : this.link.post("odds")),
      REST,
    );
  }

  private mark(markup: string): void {
    if (markup !== this.marks) this.overlay.innerHTML = this.marks = markup;
  }

  draw(odds: Odds): void {
    if (this.node.hidden) return;
    const rows = (odds.now ?? []).map((chance, seat) => bar(this.seats[seat], chance));
    if (odds.draw) rows.push(bar({ name: t("A draw"), colour: "#8a8794" }, odds.draw));
    const { course, sums } = odds;
    this.node.style.flexBasis = "";
    fill(
      this.figures,
      ...rows,
      course && courseChart(course, this.seats),
      h("div", "note", {}, odds.note),
      sums && sums.length > 0 && this.sums(sums),
    );
    this.mark(odds.marks ?? "");
    if (odds.more) this.ask();
  }

  private sums(sums: [number, number][]): HTMLElement {
    const most = Math.max(...sums.map(([, chance]) => chance));
    const every = Math.ceil(sums.length / 11);
    const bars = sums.map(([sum, chance], index) => {
      const title = `${sum}: ${percent(chance)}`;
      const bar = h("i", "", { style: `height:${(30 * chance) / most}px` });
      return h(
        "span",
        "",
        { title, role: "img", "aria-label": title },
        bar,
        index % every ? "\u00a0" : `${sum}`,
      );
    });
    return h(
      "div",
      "",
      {},
      h("b", "", {}, t("The next throw's sum")),
      h("div", "sums", {}, ...bars),
    );
  }
}
