// The pool: the class's codes go in, and each student shows beside the class.

import { button, fill, h } from "../dom";
import type { Link } from "../link";
import { t } from "../words";
import { Chart } from "./chart";
import { checklist, Section } from "./checklist";
import { Figures } from "./figures";
import { careful, drawer, entry, heading, isLive, revealButton, row, tell } from "./parts";
import { Previews } from "./previews";
import type { Pool, View } from "./types";

const MAX_FILE = 5_000_000; // as in classroom/grids.py

export class PoolView implements View<Pool> {
  readonly node = h("div", "card");
  private readonly chart = new Chart();
  private figures = new Figures();
  private readonly pasted = h("textarea", "field", { rows: 2, spellcheck: "false" });
  private readonly notes = h("div", "notes", { role: "status", tabindex: 0 });
  private readonly files: HTMLElement;
  private readonly undo = button(t("Undo"), () => tell(this.link, "undo"));
  private readonly clashes = new Section();
  private readonly previews: Previews;
  private readonly reveal;

  constructor(private readonly link: Link) {
    this.reveal = revealButton(link);
    this.previews = new Previews(link);
    this.files = row(
      button(t("Download for a spreadsheet"), () => tell(link, "xlsx")),
      button(t("Download as CSV"), () => tell(link, "csv")),
      !isLive(link) && careful(t("Start again"), t("Empty this pool?"), () => tell(link, "again")),
    );
  }

  draw(frame: Pool): void {
    if (!this.node.firstChild) this.build(frame);
    this.chart.draw(frame);
    this.figures.draw(frame);
    this.reveal.show(frame);
    this.previews.show(frame);
    this.showClashes(frame);
    this.undo.disabled = !frame.undo;
    fill(this.notes, ...frame.notes.map((note) => h("div", "", {}, note)));
    this.notes.hidden = !frame.notes.length;
    this.files.hidden = !frame.series.some(({ trials }) => trials);
  }

  private showClashes({ clashes, columns }: Pool): void {
    const rows = clashes.flat();
    const choose = (place: number, ticked: boolean) => tell(this.link, "choose", { place, ticked });
    this.clashes.draw(
      rows,
      rows.map(({ ticked }) => ticked),
      () => [
        h("b", "", {}, t("These students have more than one tally. Tick those that count.")),
        h("div", "note", {}, t("Each student's tallies are in the order that they came.")),
        checklist(t("Tallies that clash"), columns, rows, choose),
        row(button(t("Done"), () => tell(this.link, "decided"), "primary")),
      ],
    );
  }

  accepted(): void {
    this.pasted.value = "";
  }

  private build({ title, live }: Pool): void {
    const { link } = this;
    const isEditable = live !== "student";
    if (isEditable) this.figures = new Figures((name) => tell(link, "remove", { name }));
    const paste = () => tell(link, "paste", { text: this.pasted.value.slice(0, 1_000_001) });
    const label = t("Paste the result codes, straight from the chat or form");
    const codes = entry(label, this.pasted, t("Add codes"), paste);
    const adders = [
      button(t("Add mine"), () => tell(link, "mine")),
      button(t("Upload files"), () => link.upload("file", MAX_FILE, true)),
    ];
    const simulate = button(t("Simulate 10,000"), () => tell(link, "simulate"));
    fill(
      this.node,
      heading(link, t("Our class: {title}", { title })),
      !live && codes,
      row(...(live ? [] : adders), simulate, this.reveal.node, isEditable && this.undo),
      link.notice,
      this.previews.node,
      this.notes,
      this.clashes.node,
      this.chart.node,
      this.figures.node,
      live === "teacher" && drawer(t("Add result codes or files"), codes, row(...adders)),
      isEditable && this.files,
    );
  }
}
