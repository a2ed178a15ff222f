// The things to do with a match, as opposed to in it: a few at hand, and the rest in a menu.

import { button, fill, h, icon, select, setAttributes, setText } from "./dom";
import type { Drawer } from "./drawer";
import { picker } from "./language";
import type { Link } from "./link";
import { recall, remember } from "./memory";
import type { Screen } from "./screen";
import { play } from "./sound";
import type { Frame } from "./types";
import { t } from "./words";

export const MAX_SAVE = 8_000_000; // as in engine/saves.py
export const PACES: Record<string, number> = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };

const MENU = "M3 5h14M3 10h14M3 15h14";

const checkbox = () => h("input", "", { type: "checkbox" });
const labelled = (box: HTMLElement, words: string) => h("label", "switch", {}, box, words);

export class Toolbar {
  readonly node = h("div", "toolbar tools");
  /** Asks before anything that ends a game. */
  readonly question = h("div", "question", {
    role: "alertdialog",
    "aria-label": t("Are you sure?"),
    hidden: true,
  });
  readonly autoplay = checkbox();
  readonly sound = checkbox();
  private readonly timed = checkbox();
  private readonly rules = h("div", "rules");
  private readonly menu = h("div", "menu");
  private readonly speed: HTMLSelectElement;
  private readonly tools;
  private readonly items;
  private frame?: Frame;
  private hasRaced = false;

  constructor(
    private readonly link: Link,
    private readonly drawer: Drawer,
    screen: Screen,
    panels: { history: HTMLElement; scores: HTMLElement; room: HTMLElement },
  ) {
    const toggle = (name: string, open: () => void) => () =>
      drawer.name === name ? drawer.close() : open();
    const show = (name: string, title: string, node: HTMLElement, opener: "menu" | "scores") =>
      toggle(name, () => drawer.open(name, title, node, this.tools[opener]));
    this.tools = {
      hint: button(t("Hint"), () => this.onTheBoard("hint")),
      undo: button(t("Undo"), () => this.onTheBoard("undo")),
      rules: button(
        t("Rules"),
        toggle("rules", () => link.send("rules")),
      ),
      scores: button(t("Scores"), show("scores", t("Scores"), panels.scores, "scores"), "scores"),
      full: screen.button(),
      menu: icon(t("Menu"), MENU, show("menu", t("Menu"), this.menu, "menu")),
    };
    const item = (label: string, action: () => void) =>
      button(label, () => {
        drawer.close();
        action();
      });
    const ask = (words: () => string, type: string) => () =>
      this.frame?.over || (this.frame?.room && type !== "resign")
        ? link.send(type)
        : this.ask(words(), type);
    const resigns = () =>
      this.frame?.room && this.frame.seats.length > 2
        ? t("Give up, and let a bot play your seat?")
        : t("Does {name} give up?", { name: this.frame?.can.resign ?? "" });
    const agrees = () => t("Do both sides agree to a draw?");
    const leaves = () => t("Leave this game, and start a new one?");
    this.items = {
      room: item(t("Room"), show("room", t("Room"), panels.room, "menu")),
      odds: item(t("Odds"), () => this.set("odds", !link.model.get("odds"))),
      history: item(t("History"), show("history", t("History"), panels.history, "menu")),
      redo: item(t("Redo"), () => link.send("redo")),
      save: item(t("Save"), () => link.send("save")),
      notation: item("", () => link.send("save", { notation: true })),
      open: item(t("Open"), () => link.upload("load", MAX_SAVE)),
      draw: item(t("Draw"), ask(agrees, "draw")),
      resign: item(t("Resign"), ask(resigns, "resign")),
      rematch: item(t("Rematch"), ask(leaves, "rematch")),
      gallery: item(t("All games"), () => link.send("gallery")),
      sound: labelled(this.sound, t("Sound")),
      autoplay: labelled(this.autoplay, t("Play by itself")),
      timed: labelled(this.timed, t("Against the clock")),
    };
    const speeds: [string, string][] = [
      ["slow", t("Speed: slow")],
      ["normal", t("Speed: normal")],
      ["fast", t("Speed: fast")],
      ["instant", t("Speed: instant")],
    ];
    this.speed = select(t("Speed"), speeds, (name) => this.set("speed", name));
    this.timed.onchange = () => this.set("timed", this.timed.checked);
    this.sound.checked = recall().sound;
    this.sound.onchange = () => {
      remember({ sound: this.sound.checked });
      if (this.sound.checked) play("dice");
    };
    fill(this.node, ...Object.values(this.tools));
    fill(this.menu, ...Object.values(this.items), this.speed, picker(link.model));
  }

  draw(frame: Frame): void {
    const { tools, items } = this;
    const { can, disabled } = frame;
    if (frame.match !== this.frame?.match) this.drawer.close();
    if (frame.title !== this.frame?.title) this.hasRaced = this.autoplay.checked = false;
    this.frame = frame;
    this.hasRaced ||= Boolean(frame.race);
    const offer = (node: HTMLElement, isShown: unknown, isEnabled: unknown = true) =>
      setAttributes(node, { hidden: !isShown, disabled: !isEnabled });
    offer(tools.hint, !can.autoplay && !disabled.includes("hints"), can.hint);
    offer(tools.undo, !disabled.includes("undo"), can.undo);
    offer(tools.scores, frame.sheet);
    offer(items.odds, !disabled.includes("odds"));
    offer(items.room, frame.room);
    offer(items.redo, !disabled.includes("undo") && !frame.room, can.redo);
    offer(items.save, can.host);
    offer(items.notation, can.host && can.notation);
    offer(items.open, can.host);
    offer(items.draw, can.draw);
    offer(items.resign, true, can.resign !== null);
    offer(items.rematch, can.rematch && !frame.over);
    offer(items.gallery, frame.lobby);
    offer(items.autoplay, can.autoplay);
    offer(items.timed, this.hasRaced && can.host);
    offer(this.speed, can.host);
    setText(items.notation, t("Save {format}", { format: can.notation.slice(1).toUpperCase() }));
    this.showState();
  }

  showState(): void {
    const { tools, link } = this;
    for (const name of ["rules", "scores", "menu"] as const)
      setAttributes(tools[name], { "aria-expanded": String(this.drawer.name === name) });
    setAttributes(this.items.odds, { "aria-expanded": String(link.model.get("odds")) });
    if (this.drawer.name !== "menu") return;
    this.speed.value = String(link.model.get("speed"));
    this.timed.checked = Boolean(link.model.get("timed"));
  }

  /** Python builds this HTML, with all of a user's text escaped. */
  showRules(html: string): void {
    this.rules.innerHTML = html;
    this.drawer.open("rules", t("Rules"), this.rules, this.tools.rules);
  }

  /** Take back a question whose position has gone. */
  withdraw(): void {
    setAttributes(this.question, { hidden: true });
    fill(this.question);
  }

  /** The answer shows on the board, so no panel may lie over that. */
  private onTheBoard(type: string): void {
    this.drawer.close();
    this.link.send(type);
  }

  private set(name: string, value: unknown): void {
    this.link.model.set(name, value);
    this.link.model.save_changes();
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
