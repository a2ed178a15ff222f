// The pool: the class's codes go in, and each student shows beside the class.

import { button, fill, h } from "../dom";
import type { Link } from "../link";
import { Chart } from "./chart";
import { Figures } from "./figures";
import { careful, entry, revealButton, row, tell } from "./parts";
import type { Pool, View } from "./types";

const MAX_FILE = 5_000_000; // as in classroom/grids.py

export class PoolView implements View<Pool> {
  readonly node = h("div", "card");
  private readonly chart = new Chart();
  private readonly figures = new Figures((name) => tell(this.link, "remove", { name }));
  private readonly pasted = h("textarea", "field", { rows: 2, spellcheck: "false" });
  private readonly notes = h("div", "notes", { role: "status", tabindex: 0 });
  private readonly files: HTMLElement;
  private readonly reveal;

  constructor(private readonly link: Link) {
    this.reveal = revealButton(link);
    this.files = row(
      button("Download for a spreadsheet", () => tell(link, "xlsx")),
      button("Download as CSV", () => tell(link, "csv")),
      careful("Start again", "Empty this pool?", () => tell(link, "again")),
    );
  }

  draw(frame: Pool): void {
    if (!this.node.firstChild) this.build(frame);
    this.chart.draw(frame);
    this.figures.draw(frame);
    this.reveal.show(Boolean(frame.exact));
    fill(this.notes, ...frame.notes.map((note) => h("div", "", {}, note)));
    this.notes.hidden = !frame.notes.length;
    this.files.hidden = !frame.series.some(({ trials }) => trials);
  }

  accepted(): void {
    this.pasted.value = "";
  }

  private build({ title }: Pool): void {
    const { link } = this;
    const paste = () => tell(link, "paste", { text: this.pasted.value.slice(0, 1_000_001) });
    fill(
      this.node,
      h("b", "title", {}, `Our class: ${title}`),
      entry(
        "Paste the result codes, straight from the chat or form",
        this.pasted,
        "Add codes",
        paste,
      ),
      row(
        button("Add mine", () => tell(link, "mine")),
        button("Upload files", () => link.upload("file", MAX_FILE, true)),
        button("Simulate 10,000", () => tell(link, "simulate")),
        this.reveal.node,
      ),
      link.notice,
      this.notes,
      this.chart.node,
      this.figures.node,
      this.files,
    );
  }
}
