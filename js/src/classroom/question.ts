// A question: a box or some choices, and what Python says to the reply.

import { button, fill, h, setAttributes, setText } from "../dom";
import type { Link } from "../link";
import { t } from "../words";
import { drawer, entry, myWork, row, tell, textBox, typeset } from "./parts";
import type { Question, View } from "./types";

export class QuestionView implements View<Question> {
  readonly node = h("div", "card");
  private input: HTMLInputElement | HTMLTextAreaElement = textBox({ maxlength: 100 });
  private readonly feedback = h("div", "feedback", { role: "status" });
  private readonly solution = h("div", "feedback", { role: "status" });
  private readonly reveal = button(t("Show the answer"), () => tell(this.link, "reveal"));
  private readonly work: HTMLElement;
  private choices: HTMLButtonElement[] = [];
  private given = "";
  private isRefused = false;
  private readonly read = h("div", "note");

  constructor(private readonly link: Link) {
    this.work = drawer(t("My work"), row(...myWork(link)));
  }

  draw(frame: Question): void {
    if (!this.node.firstChild) this.build(frame);
    if (frame.given !== this.given) {
      this.input.value = this.given = frame.given;
      const picks = frame.several ? frame.given.split("\n") : [frame.given];
      for (const [n, node] of this.choices.entries())
        node.ariaPressed = String(picks.includes(frame.choices[n]));
    }
    setAttributes(this.feedback, { "data-verdict": frame.verdict, "data-again": t("Try again.") });
    typeset(this.feedback, frame.words, frame.maths);
    setText(this.read, frame.read);
    this.feedback.hidden = this.read.hidden = this.isRefused;
    typeset(this.solution, frame.solution, frame.maths);
    this.reveal.hidden = frame.verdict !== "wrong" || Boolean(frame.solution) || frame.locked;
    this.work.hidden = !frame.verdict;
  }

  /** What was said of an earlier reply must not pass for the verdict on this one. */
  refused(): void {
    this.feedback.hidden = this.read.hidden = this.isRefused = true;
  }

  accepted(): void {
    this.feedback.hidden = this.read.hidden = this.isRefused = false;
  }

  private build({ title, choices, guess, several, written, maths }: Question): void {
    const reply = (text: string) => tell(this.link, "reply", { text });
    const isPicked = (n: number) => this.choices[n].ariaPressed === "true";
    this.choices = choices.map((text, n) => {
      const toggle = () => setAttributes(node, { "aria-pressed": String(!isPicked(n)) });
      const pick = () => (several ? toggle() : reply(text));
      const node: HTMLButtonElement = typeset(button("", pick, "choice"), text, maths);
      node.ariaPressed = "false";
      return node;
    });
    const check = () => reply(choices.filter((_, n) => isPicked(n)).join("\n"));
    if (written) this.input = h("textarea", "field", { rows: 3, maxlength: 2000 });
    const [label, go] = written
      ? [t("Your answer"), t("Hand in")]
      : guess
        ? [t("Your guess"), t("Keep my guess")]
        : [t("Your answer"), t("Check")];
    setAttributes(this.node, { role: "group", "aria-label": title });
    fill(
      this.node,
      typeset(h("b", "prompt"), title, maths),
      several && h("div", "note", {}, t("Pick all that are right.")),
      choices.length
        ? row(...this.choices, several && button(t("Check"), check, "primary"))
        : entry(label, this.input, go, () => reply(this.input.value)),
      this.link.notice,
      this.feedback,
      this.read,
      this.solution,
      h("div", "row after", {}, this.reveal, this.work),
    );
  }
}
