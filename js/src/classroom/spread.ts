// For the teacher: what the class has answered to one question.

import { button, fill, h, setText } from "../dom";
import type { Link } from "../link";
import { t } from "../words";
import { row, tell, typeset } from "./parts";
import type { Spread, View } from "./types";

export class SpreadView implements View<Spread> {
  readonly node = h("div", "card");
  private readonly title = h("b", "prompt");
  private readonly count = h("span", "note");
  private readonly rows = h("ul", "spread");
  private readonly solution = h("div", "feedback", { "data-verdict": "right" });
  private readonly reveal: HTMLButtonElement;
  private isShown = false;

  constructor(link: Link) {
    this.reveal = button("", () => tell(link, "reveal", { shown: !this.isShown }));
    fill(
      this.node,
      this.title,
      this.rows,
      this.solution,
      row(this.reveal, this.count),
      link.notice,
    );
  }

  draw(frame: Spread): void {
    const { answered, students, maths } = frame;
    this.isShown = Boolean(frame.solution);
    typeset(this.title, frame.title, maths);
    typeset(this.solution, frame.solution, maths);
    setText(this.count, t("{answered} of {students} have answered.", { answered, students }));
    setText(this.reveal, this.isShown ? t("Hide the answer") : t("Show everyone the answer"));
    this.reveal.hidden = !frame.marked;
    this.rows.hidden = !frame.rows.length;
    fill(this.rows, ...frame.rows.map((each) => this.row(frame, each)));
  }

  private row(frame: Spread, { label, first, now, names, right, mistake }: Spread["rows"][0]) {
    const who = names.length > 0 && h("bdi", "note", {}, names.join(", "));
    if (frame.written) return h("li", "written", {}, h("span", "", {}, label), who);
    const width = `width:${(100 * now) / Math.max(1, frame.answered)}%`;
    const figure =
      frame.marked && first !== now ? t("{now} ({first} at first)", { now, first }) : `${now}`;
    return h(
      "li",
      "",
      { "data-right": right },
      h("span", "", {}, typeset(h("span"), label, frame.maths), right && " ✓"),
      h("span", "meter", {}, h("i", "", { style: width })),
      h("b", "", {}, figure),
      mistake && typeset(h("i", "note"), mistake, frame.maths),
      who,
    );
  }
}
