// An experiment: buttons that run it, its tally, and the student's result code.

import { button, fill, h, setAttributes, setText } from "../dom";
import type { Link } from "../link";
import { t } from "../words";
import { Chart } from "./chart";
import { Figures } from "./figures";
import { rememberStudent, student } from "./keeper";
import { drawer, entry, heading, isLive, myWork, revealButton, row, tell, textBox } from "./parts";
import type { Experiment, View } from "./types";

const runs = (): [number, string][] => [
  [1, t("Once")],
  [10, t("10 times")],
  [1000, t("1,000 times")],
];

export class ExperimentView implements View<Experiment> {
  readonly node = h("div", "card");
  private readonly chart = new Chart();
  private readonly figures = new Figures();
  private readonly art = h("div", "pieces");
  private readonly words = h("div", "last", { role: "status" });
  private readonly story = h("div", "note");
  private readonly typed = textBox();
  private readonly pasted = textBox();
  private readonly name = textBox({ maxlength: 60 });
  private readonly code = h("code", "code");
  private readonly copy = button(t("Copy my code"), () => this.copyCode());
  private readonly undo = button(t("Undo"), () => tell(this.link, "undo"));
  private readonly truth = h("div", "feedback", { role: "status" });
  private readonly reveal;
  private verdicts: HTMLButtonElement[] = [];
  private sent?: HTMLInputElement;
  private last = "";
  private frame?: Experiment;

  constructor(private readonly link: Link) {
    this.copy.classList.toggle("tw-primary", !isLive(link));
    this.reveal = revealButton(link);
    this.name.oninput = () => tell(link, "name", { name: this.name.value });
  }

  draw(frame: Experiment): void {
    if (!this.node.firstChild) this.build(frame);
    this.chart.draw(frame);
    this.figures.draw(frame);
    this.showLast(frame);
    this.reveal.show(frame);
    if (!isLive(this.link)) rememberStudent(frame, this.frame);
    this.frame = frame;
    this.undo.disabled = !frame.undo;
    this.copy.disabled = !frame.code;
    if (this.code.textContent !== frame.code) setText(this.copy, t("Copy my code"));
    setText(this.code, frame.code);
    this.name.placeholder = frame.alias;
    if (!this.name.matches(":focus")) this.name.value = frame.name;
    setText(this.truth, frame.mystery?.words ?? "");
    for (const [n, node] of this.verdicts.entries()) {
      const isGiven = frame.mystery?.choices[n].value === frame.mystery?.given;
      node.disabled = Boolean(frame.mystery?.given) && !isGiven;
      setAttributes(node, { "aria-pressed": String(isGiven) });
    }
  }

  accepted(): void {
    if (this.sent) this.sent.value = "";
  }

  private build(frame: Experiment): void {
    const { link } = this;
    const buttons = runs().map(([count, label]) =>
      button(label, () => tell(link, "run", { count, student: student() }), "primary"),
    );
    const choices = frame.mystery?.choices ?? [];
    this.verdicts = choices.map(({ value, label }) =>
      button(label, () => tell(link, "verdict", { text: value })),
    );
    const named = h(
      "label",
      "",
      {},
      h("span", "", {}, t("Your name or alias, if you like")),
      this.name,
    );
    const more = row(
      button(t("Start again"), () => tell(link, "again")),
      button(t("Download this tally"), () => tell(link, "csv")),
      ...myWork(link),
    );
    fill(
      this.node,
      heading(link, frame.title),
      row(...buttons, this.undo),
      link.notice,
      h("div", "trial", {}, this.art, h("div", "", {}, this.words, this.story)),
      this.chart.node,
      this.figures.node,
      !frame.mystery && this.realDice(frame),
      h(
        "div",
        "result",
        {},
        h("div", "row entry", {}, !isLive(link) && named, this.copy),
        this.code,
      ),
      frame.mystery
        ? drawer(t("Give your verdict"), row(...this.verdicts), this.truth)
        : row(this.reveal.node),
      drawer(
        t("Bring back, download or clear your work"),
        entry(t("Paste a result code of yours"), this.pasted, t("Bring back"), () =>
          this.send("code", this.pasted),
        ),
        more,
      ),
    );
  }

  private realDice({ columns, values, grouped, example }: Experiment): HTMLElement {
    const taps = values.map((text, n) =>
      button(columns[n], () => tell(this.link, "real", { text, student: student() })),
    );
    const label = grouped
      ? t("Type each result")
      : t("Press each result, or type a list, such as “{example}”", { example });
    const form = entry(label, this.typed, t("Add"), () => this.send("real", this.typed));
    return drawer(t("Use real dice or cards"), row(...taps), form);
  }

  private send(type: string, input: HTMLInputElement): void {
    this.sent = input;
    if (this.link.waiting) return; // or a double click adds twice
    tell(this.link, type, { text: input.value, student: student() });
  }

  private showLast({ last, serial }: Experiment): void {
    const shown = JSON.stringify([last, last.art && serial]);
    if (shown === this.last) return;
    this.last = shown;
    this.art.innerHTML = last.art ?? ""; // Python draws it, from numbers and cards alone
    setText(this.words, last.words ?? t("Press a button to run it."));
    setText(this.story, (last.story ?? []).join(" "));
  }

  /** It needs no Python, so it works after the server has stopped. */
  private async copyCode(): Promise<void> {
    getSelection()?.selectAllChildren(this.code);
    try {
      await navigator.clipboard.writeText(this.code.textContent ?? "");
    } catch {
      // A classroom's own server has no HTTPS, and so no clipboard.
      if (!document.execCommand("copy")) return this.link.say(t("Your code is selected: copy it."));
    }
    setText(this.copy, t("Copied"));
  }
}
