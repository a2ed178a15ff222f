// The row of things to do with a match, as opposed to in it.

import { button, fill, h, select, setText } from "./dom";
import type { Link } from "./link";
import type { Frame } from "./types";
import { t } from "./words";

export const MAX_SAVE = 8_000_000; // as in engine/saves.py
export const PACES: Record<string, number> = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };

export class Toolbar {
  readonly node = h("div", "toolbar");
  /** Asks before anything that ends a game. */
  readonly question = h("div", "question", {
    role: "alertdialog",
    "aria-label": t("Are you sure?"),
    hidden: true,
  });
  readonly rules = h("div", "rules", {
    hidden: true,
    tabindex: 0,
    role: "region",
    "aria-label": t("Rules"),
  });
  readonly autoplay = h("input", "", { type: "checkbox" });
  private readonly timed = h("input", "", { type: "checkbox" });
  private readonly speed: HTMLSelectElement;
  private readonly parts;
  private frame?: Frame;
  private hasRaced = false;

  constructor(private readonly link: Link) {
    const set = (name: string, value: unknown) => {
      link.model.set(name, value);
      link.model.save_changes();
    };
    const speeds: [string, string][] = [
      ["slow", t("Speed: slow")],
      ["normal", t("Speed: normal")],
      ["fast", t("Speed: fast")],
      ["instant", t("Speed: instant")],
    ];
    this.speed = select(t("Speed"), speeds, (name) => set("speed", name));
    this.timed.onchange = () => set("timed", this.timed.checked);
    const ask = (words: () => string, type: string) => () =>
      this.frame?.over ? link.send(type) : this.ask(words(), type);
    this.parts = {
      gallery: button(t("All games"), () => link.send("gallery")),
      rules: button(t("Rules"), () => this.toggleRules()),
      hint: button(t("Hint"), () => link.send("hint")),
      odds: button(t("Odds"), () => set("odds", !link.model.get("odds"))),
      undo: button(t("Undo"), () => link.send("undo")),
      redo: button(t("Redo"), () => link.send("redo")),
      save: button(t("Save"), () => link.send("save")),
      notation: button("", () => link.send("save", { notation: true })),
      open: button(t("Open"), () => link.upload("load", MAX_SAVE)),
      draw: button(
        t("Draw"),
        ask(() => t("Do both sides agree to a draw?"), "draw"),
      ),
      resign: button(
        t("Resign"),
        ask(() => t("Does {name} give up?", { name: this.frame?.can.resign ?? "" }), "resign"),
      ),
      rematch: button(
        t("Rematch"),
        ask(() => t("Leave this game, and start a new one?"), "rematch"),
      ),
      autoplay: h("label", "switch", {}, this.autoplay, t("Play by itself")),
      timed: h("label", "switch", {}, this.timed, t("Against the clock")),
    };
    this.parts.rules.ariaExpanded = "false";
    fill(this.node, ...Object.values(this.parts), this.speed);
  }

  draw(frame: Frame): void {
    const { parts } = this;
    const { can } = frame;
    if (frame.match !== this.frame?.match) {
      this.showRules("");
    }
    if (frame.title !== this.frame?.title) this.hasRaced = this.autoplay.checked = false;
    this.frame = frame;
    this.hasRaced ||= Boolean(frame.race);
    parts.gallery.hidden = !frame.lobby;
    parts.odds.ariaExpanded = String(this.link.model.get("odds"));
    parts.hint.disabled = !can.hint;
    parts.hint.hidden = can.autoplay || frame.disabled.includes("hints");
    parts.odds.hidden = frame.disabled.includes("odds");
    parts.undo.hidden = parts.redo.hidden = frame.disabled.includes("undo");
    parts.undo.disabled = !can.undo;
    parts.redo.disabled = !can.redo;
    parts.resign.disabled = can.resign === null;
    parts.save.hidden = parts.open.hidden = parts.rematch.hidden = !can.host;
    parts.draw.hidden = !can.draw;
    parts.notation.hidden = !can.notation;
    setText(parts.notation, t("Save {format}", { format: can.notation.slice(1).toUpperCase() }));
    parts.autoplay.hidden = !can.autoplay;
    parts.timed.hidden = !this.hasRaced;
    this.speed.value = String(this.link.model.get("speed"));
    this.timed.checked = Boolean(this.link.model.get("timed"));
  }

  /** Python builds this HTML, with all of a user's text escaped. */
  showRules(html: string): void {
    this.rules.innerHTML = html;
    this.rules.hidden = !html;
    this.parts.rules.ariaExpanded = String(Boolean(html));
  }

  /** Take back a question whose position has gone. */
  withdraw(): void {
    this.question.hidden = true;
    fill(this.question);
  }

  private toggleRules(): void {
    if (this.rules.hidden) this.link.send("rules");
    else this.showRules("");
  }

  private ask(words: string, type: string): void {
    const who = this.frame?.can.resign;
    const answer = (yes: boolean) => () => {
      this.withdraw();
      this.link.send(yes ? type : "sync", { who }); // either way, play then goes on
    };
    const no = button(t("No"), answer(false));
    fill(this.question, h("span", "", {}, words), button(t("Yes"), answer(true), "primary"), no);
    this.question.hidden = false;
    no.focus();
  }
}
