// A question: a box or some choices, and what Python says to the reply.

import { button, fill, h, setAttributes, setText } from "../dom";
import type { Link } from "../link";
import { t } from "../words";
import { drawer, entry, myWork, row, tell, textBox } from "./parts";
import type { Question, View } from "./types";

export class QuestionView implements View<Question> {
  readonly node = h("div", "card");
  private readonly input = textBox({ maxlength: 100 });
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
    if (frame.given !== this.given) this.input.value = this.given = frame.given;
    for (const node of this.choices) {
      setAttributes(node, { "aria-pressed": String(node.textContent === frame.given) });
    }
    setAttributes(this.feedback, { "data-verdict": frame.verdict, "data-again": t("Try again.") });
    setText(this.feedback, frame.words);
    setText(this.read, frame.read);
    this.feedback.hidden = this.read.hidden = this.isRefused;
    setText(this.solution, frame.solution);
    this.reveal.hidden = frame.verdict !== "wrong" || Boolean(frame.solution);
    this.work.hidden = !frame.verdict;
  }

  /** What was said of an earlier reply must not pass for the verdict on this one. */
  refused(): void {
    this.feedback.hidden = this.read.hidden = this.isRefused = true;
  }

  accepted(): void {
    this.feedback.hidden = this.read.hidden = this.isRefused = false;
  }

  private build({ title, choices, guess }: Question): void {
    const reply = (text: string) => tell(this.link, "reply", { text });
    this.choices = choices.map((text) => button(text, () => reply(text), "choice"));
    const [label, go] = guess
      ? [t("Your guess"), t("Keep my guess")]
      : [t("Your answer"), t("Check")];
    setAttributes(this.node, { role: "group", "aria-label": title });
    fill(
      this.node,
      h("b", "prompt", {}, title),
      choices.length
        ? row(...this.choices)
        : entry(label, this.input, go, () => reply(this.input.value)),
      this.link.notice,
      this.feedback,
      this.read,
      this.solution,
      h("div", "row after", {}, this.reveal, this.work),
    );
  }
}
