// The review of a finished game: step through it, and see what decided it.

import { reviewChart } from "./course";
import { bringIntoView, button, fill, h, Keyed, setText } from "./dom";
import type { Link } from "./link";
import type { Frame, Review } from "./types";
import { t } from "./words";

export class ReviewPanel {
  readonly node = h("div", "review", { hidden: true, role: "group", "aria-label": t("Review") });
  readonly button = button(t("Review"), () => this.toggle());
  private readonly slider = h("input", "slider", {
    type: "range",
    min: 0,
    "aria-label": t("Step"),
  });
  private readonly chart = h("div");
  private readonly faults = h("div", "faults");
  private readonly splits = h("div", "sheet", { tabindex: 0, role: "group", hidden: true });
  private readonly note = h("div", "note");
  private readonly nodes = new Keyed<HTMLElement>();
  private frame!: Frame;
  private review: Review = {};
  private wanted: number | null = null; // a step asked for while Python was still busy
  private timer = 0;

  constructor(private readonly link: Link) {
    const by = (steps: number) => () => this.look(this.slider.valueAsNumber + steps);
    this.slider.oninput = by(0);
    this.splits.ariaLabel = t("Luck and skill");
    const controls = h(
      "div",
      "picker",
      {},
      button(t("Back"), by(-1)),
      this.slider,
      button(t("Next"), by(1)),
    );
    fill(this.node, controls, this.chart, this.faults, this.splits, this.note);
  }

  follow(frame: Frame): void {
    const isSame = frame.over && frame.match === this.frame?.match;
    const isIdle = !frame.over && this.frame?.over === false;
    this.frame = frame;
    if (isIdle) return;
    this.button.hidden = frame.disabled.includes("review");
    this.slider.max = `${frame.steps}`;
    if (!isSame) this.show(false);
    if (this.wanted !== null) this.look(this.wanted);
    else this.slider.value = `${frame.step}`;
    if (frame.step < frame.steps && this.node.hidden) this.show(true); // as after a reload
    if (!this.node.hidden) this.paint();
  }

  draw(review: Review): void {
    if (this.node.hidden) return;
    this.review = review;
    this.paint();
    if (review.more) this.ask();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private toggle(): void {
    this.show(Boolean(this.node.hidden));
    if (this.node.hidden) this.look(this.frame.steps);
    else bringIntoView(this.node);
  }

  private show(open: boolean): void {
    this.node.hidden = !open;
    this.button.ariaExpanded = String(open);
    [this.review, this.wanted] = [{ note: t("Working…"), more: true }, null];
    this.stop();
    if (open) this.draw(this.review);
  }

  private ask(): void {
    this.stop();
    const go = () => (this.link.waiting ? this.ask() : this.link.post("review"));
    this.timer = window.setTimeout(go, 5);
  }

  private look(step: number): void {
    this.slider.value = `${step}`;
    this.wanted = this.link.waiting ? this.slider.valueAsNumber : null;
    if (!this.link.waiting) this.link.send("look", { step: this.slider.valueAsNumber });
  }

  private paint(): void {
    const { course, chart, chances = true, faults = [], note, more } = this.review;
    const marks = faults.map(([step, seat]) => [step, seat]);
    const lines =
      course && reviewChart(course, this.frame.seats, { chances, now: this.frame.step, marks });
    fill(this.chart, lines && h("b", "", {}, chart), lines);
    const buttons = faults.map(([step, , words], index) => {
      const node = this.nodes.get(`${step}`, () => button("", () => this.look(step)));
      setText(node, `${index + 1}. ${words}`);
      return node;
    });
    const title = faults.length
      ? t("Costliest decisions")
      : more
        ? ""
        : t("No costly decision was found.");
    fill(this.faults, course && h("b", "", {}, title), ...buttons);
    this.nodes.sweep();
    this.splits.hidden = !course;
    fill(this.splits, this.table());
    setText(this.note, [note, more && course && t("Still working…")].filter(Boolean).join(" "));
    this.node.toggleAttribute("data-working", Boolean(more));
  }

  private table(): HTMLElement {
    const { heads = [], splits = [] } = this.review;
    const rows = splits.map((cells, seat) => {
      const { name, colour } = this.frame.seats[seat];
      const look = { scope: "row", style: `border-left:6px solid ${colour}` };
      const who = h("th", "", look, h("bdi", "", {}, name));
      return h("tr", "", {}, who, ...cells.map((cell) => h("td", "", {}, cell)));
    });
    const head = h("tr", "", {}, h("td"), ...heads.map((name) => h("th", "", {}, name)));
    return h("table", "", {}, h("thead", "", {}, head), h("tbody", "", {}, ...rows));
  }
}
