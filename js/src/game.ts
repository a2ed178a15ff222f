// One view of a match. It draws frames, reports presses, and paces the bots. It knows no game.

import { Actions } from "./actions";
import { Board } from "./board";
import { button, fill, h, setAttributes, setText } from "./dom";
import { Drawer } from "./drawer";
import { guardDoubleClicks, type Hands, listen } from "./input";
import type { Link } from "./link";
import { Log } from "./log";
import { OddsPanel } from "./odds";
import { Pacer } from "./pacer";
import { celebrate, ScoreSheet, Seats, standings } from "./panels";
import { RoomPanel } from "./people";
import { Picking } from "./picking";
import { Reflexes } from "./race";
import { Requests, withAbsences } from "./requests";
import { Resumable } from "./resumable";
import { ReviewPanel } from "./review";
import type { Screen } from "./screen";
import { isUsable } from "./shield";
import { play, soundOf } from "./sound";
import { PACES, Toolbar } from "./toolbar";
import type { Frame, Reply } from "./types";
import { t } from "./words";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");
const BEAT = 620; // milliseconds that a step stays on show, at the normal speed

export class GameView implements Hands {
  readonly node = h("div", "game");
  private readonly board = new Board();
  private readonly seats = new Seats();
  private readonly sheet = new ScoreSheet();
  private readonly scores = new ScoreSheet(); // in the drawer, where there is no room beside
  private readonly log = new Log();
  private readonly drawer = new Drawer();
  private readonly title = h("strong", "title");
  private readonly status = h("div", "status");
  private readonly warning = h("div", "notice warning", { role: "status" });
  private readonly cover = h("div", "cover", { hidden: true });
  private readonly stage = h("div", "stage", {}, this.board.node, this.cover);
  private readonly actions = new Actions(
    (move) => this.play(move),
    (why) => this.link.say(why),
  );
  private readonly toolbar: Toolbar;
  private readonly pacer: Pacer;
  private readonly reflexes: Reflexes;
  private readonly odds: OddsPanel;
  private readonly review: ReviewPanel;
  private readonly earlier: Resumable;
  private readonly lookAway = h("p");
  private readonly uncover = button("", () => this.send("uncover"), "primary");
  private readonly again = button(t("Rematch"), () => this.send("rematch"), "primary");
  private readonly another = button(t("Another game"), () => this.send("gallery"));
  private readonly requests: Requests;
  private readonly people: RoomPanel;
  private readonly cancel = button(t("Cancel"), () => this.clear());
  private readonly skip = button(t("Skip to the end"), () => {
    this.pacer.isSkipping = true;
    if (!this.link.waiting) this.schedule(0);
  });
  private readonly noticeSlot = h("div", "words");
  private standings?: HTMLElement;
  private picking = new Picking([]);
  private frame!: Frame;
  private lastSent = -Infinity;
  private byKeyboard = false;
  private hasHint = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly link: Link,
    screen: Screen,
  ) {
    this.people = new RoomPanel(link);
    this.requests = new Requests(link);
    const panels = { history: this.log.history, scores: this.scores.node, room: this.people.node };
    this.toolbar = new Toolbar(link, this.drawer, screen, panels);
    this.pacer = new Pacer(link, () => !this.toolbar.question.hidden);
    this.reflexes = new Reflexes(link);
    this.odds = new OddsPanel(link, this.board.overlay);
    this.review = new ReviewPanel(link);
    this.earlier = new Resumable(link, 1);
    this.toolbar.autoplay.onchange = () => this.schedule(0);
    this.drawer.onChange = () => this.drawDrawer();
    this.arrange();
    listen(root, this.board, this);
    guardDoubleClicks(root, () => this.lastSent);
    root.addEventListener("pointerdown", ({ target }) => {
      this.byKeyboard = false;
      const isOutside = !(target as Element).closest(".tw-drawer, .tw-tools");
      if (this.drawer.name === "menu" && isOutside) this.drawer.close();
    });
    root.addEventListener(
      "keydown",
      (event) => {
        this.byKeyboard = true;
        this.reflexes.onKey(event);
        if (event.key !== "Escape") return;
        if (this.drawer.name) this.drawer.close();
        else if (!this.picking.picked.length) screen.leave();
      },
      { capture: true },
    );
  }

  /** Two columns. Where there is room for only one, `layout.css` merges them. */
  private arrange(): void {
    const { toolbar, log } = this;
    fill(this.cover, this.lookAway, this.uncover);
    const parts = [this.status, this.stage, this.actions.node, this.reflexes.node];
    const main = h(
      "div",
      "main",
      {},
      ...parts,
      toolbar.question,
      this.requests.node,
      this.noticeSlot,
    );
    const panels = [this.review.node, this.odds.node, this.sheet.node, log.node, this.drawer.node];
    const head = [this.title, this.seats.node, toolbar.node];
    const side = h("div", "side", {}, ...head, h("div", "panels", {}, ...panels));
    fill(this.node, this.earlier.node, h("div", "body", {}, main, side), this.warning, log.spoken);
  }

  private get pace(): number {
    return PACES[String(this.link.model.get("speed"))] ?? 1;
  }

  private get motion(): number {
    return STILL.matches || this.pacer.isSkipping ? 0 : this.pace;
  }

  draw(frame: Frame, backdrop: string): void {
    const before: Frame | undefined = this.frame;
    const isSame = before?.match === frame.match;
    const isNext = isSame && frame.step > before.step;
    const isFresh = frame.revision !== before?.revision;
    this.frame = frame;
    if (isFresh) {
      const isUnasked = isNext && (before.automatic || Boolean(before.race));
      if (!(isUnasked && this.link.lasting)) this.link.say("");
      if (!isUnasked || before.can.resign !== frame.can.resign) this.toolbar.withdraw();
      if (!isSame) this.reflexes.forget();
      if (!isSame) this.pacer.isSkipping = false;
      if (this.hasHint) this.showHint([]);
      this.picking = new Picking(frame.offers, frame.picked);
    }
    this.keepingFocus(() => {
      const moving = this.board.draw(frame, backdrop, this.motion, isNext);
      this.drawText(frame);
      if (isFresh) this.log.draw(frame, isNext ? before.step : frame.step);
      if (isFresh) this.openRace();
      if (isSame && (isNext || frame.over !== before.over)) this.announce(before, frame);
      this.odds.reset(frame);
      this.review.follow(frame);
      this.mark();
      this.schedule(moving + BEAT * frame.dwell * this.pace);
    });
  }

  private drawText(frame: Frame): void {
    const over = frame.over && frame.step === frame.steps;
    setAttributes(this.node, { "data-over": over, "data-automatic": frame.automatic });
    setAttributes(this.stage, { style: `--tw-shape:${frame.size[0] / frame.size[1]}` });
    setText(this.title, frame.title);
    setText(this.status, frame.status);
    setText(this.warning, frame.warning);
    setText(this.lookAway, frame.cover?.words ?? "");
    setText(this.uncover, frame.cover?.button ?? "");
    setAttributes(this.cover, { hidden: !frame.cover });
    fill(this.noticeSlot, this.link.notice);
    this.standings = over && frame.scores.length > 1 ? standings(frame) : undefined;
    this.seats.draw(withAbsences(frame));
    this.requests.draw(frame.room);
    this.sheet.draw(frame.sheet);
    this.toolbar.draw(frame);
    this.earlier.draw(frame.earlier);
    if (this.drawer.name) this.drawDrawer();
  }

  private drawDrawer(): void {
    const { frame, drawer } = this;
    this.toolbar.showState();
    this.log.drawHistory(drawer.name === "history" ? frame : null);
    if (frame.room && drawer.name === "room") this.people.draw(frame.room);
    this.scores.draw(drawer.name === "scores" ? frame.sheet : null);
  }

  /** A step has its sound, and a win its confetti. */
  private announce(before: Frame, frame: Frame): void {
    if (before.over) return;
    const sound = soundOf(before, frame);
    if (this.toolbar.sound.checked && (frame.over || !this.pacer.isSkipping)) play(sound);
    if (sound === "win" && this.pace && !STILL.matches) celebrate(this.stage, frame.seats);
  }

  settingsChanged(): void {
    this.toolbar.draw(this.frame);
    this.openRace();
    this.schedule(BEAT * this.pace);
  }

  oddsSwitched(): void {
    this.toolbar.draw(this.frame);
    this.odds.reset(this.frame);
  }

  private openRace(): void {
    const stretch = this.link.model.get("timed") ? Math.max(0.7, this.pace) : 0;
    this.reflexes.open(this.frame.race, stretch);
  }

  replied(reply: Reply): void {
    if (reply.hint) this.showHint(reply.hint.keys, reply.hint.move);
    if ((reply.revision ?? 0) < this.frame.match) return; // about the game before this one
    if (reply.rules) this.toolbar.showRules(reply.rules);
    if (reply.review) this.review.draw(reply.review);
    else if (reply.odds) this.odds.draw(reply.odds);
    // A bot that raises would raise again: wait for the player rather than loop.
    else if (reply.failed && (this.frame.automatic || this.pacer.isSkipping)) this.stop();
    else if (this.pacer.isIdle) this.schedule(BEAT * this.pace);
  }

  private showHint(keys: string[], move?: string): void {
    this.hasHint = keys.length > 0 || move !== undefined;
    for (const node of this.node.querySelectorAll<HTMLElement>(
      "[data-key], [data-move], [data-hint]",
    )) {
      const { key = "", move: played = null } = node.dataset;
      node.toggleAttribute("data-hint", keys.includes(key) || played === move);
    }
  }

  stop(): void {
    this.pacer.stop();
    this.reflexes.stop();
    this.odds.stop();
    this.review.stop();
  }

  private schedule(delay: number): void {
    this.pacer.schedule(this.frame, delay, this.toolbar.autoplay.checked);
  }

  private mark(): void {
    const { frame, picking } = this;
    this.board.mark(picking);
    this.sheet.mark(picking);
    const cancel = picking.picked.length > 0 && !picking.gathering && this.cancel;
    const again = frame.can.rematch && this.again;
    const next = frame.room?.host && this.another;
    const ended = frame.over ? [this.standings, again, this.review.button, next] : [];
    this.actions.draw(frame, picking.ready(), cancel, frame.skip && this.skip, ...ended);
  }

  /** What had the focus may go. Someone at the keyboard then gets the next thing to press. */
  private keepingFocus(change: () => void): void {
    const page = this.root.getRootNode() as Document;
    const focused = page.activeElement as HTMLElement | null;
    const wasHere = this.root.contains(focused);
    change();
    if (!wasHere || !focused) return;
    if (isUsable(this.root, focused) && focused !== this.root) {
      if (page.activeElement !== focused) focused.focus({ preventScroll: true });
      return;
    }
    const wanted = [
      ".tw-cover:not([hidden]) button",
      ".tw-race:has(.tw-go-on) .tw-slap:enabled",
      '[data-move="throw"]',
      "[data-next]",
      ".tw-actions :is(button, input)",
      "[data-live]",
    ];
    const next =
      this.byKeyboard && wanted.map((s) => this.node.querySelector<HTMLElement>(s)).find(Boolean);
    (next || this.root).focus({ preventScroll: true });
  }

  private send(type: string, fields: object = {}): void {
    this.lastSent = performance.now();
    this.link.say("");
    this.link.send(type, fields);
  }

  private play(move: string): void {
    this.send("move", { move });
  }

  press(key: string): void {
    if (this.drawer.name === "scores") this.drawer.close();
    if (this.reflexes.takes(key)) return;
    const offer = this.picking.press(key);
    if (offer === null) this.refuse(key);
    else if (offer) {
      this.play(offer.move);
      this.picking = new Picking(this.frame.offers, this.frame.picked);
    } else {
      this.link.say("");
      this.keepingFocus(() => this.mark());
    }
  }

  private refuse(key: string): void {
    const { frame } = this;
    const canAct = frame.offers.length > 0 || frame.pickers.length > 0;
    const why = canAct
      ? this.board.item(key)?.why ||
        frame.refusal ||
        `${t("That is not a move now.")} ${frame.status}`
      : frame.status;
    this.link.say(frame.over ? t("The game is over.") : why);
    this.board.shake(key, this.motion);
  }

  legal(): Set<string> {
    return this.picking.live();
  }

  canLift(key: string): boolean {
    return this.frame.offers.some(({ keys, set }) => !set && keys.length > 1 && keys[0] === key);
  }

  lift(key: string): void {
    this.picking.picked = [key];
    this.mark();
  }

  drop(keys: string[]): void {
    const [next, [held]] = [this.picking.next(), this.picking.picked];
    const other = keys.find((key) => key !== held);
    const target = keys.find((key) => key !== held && next.has(key));
    if (target !== undefined) this.press(target);
    else if (other !== undefined && !keys.includes(held)) this.refuse(other);
  }

  clear(): void {
    this.picking.picked = [];
    if (this.frame) this.keepingFocus(() => this.mark());
  }
}
