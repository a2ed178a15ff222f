// One view of a match. It draws frames, reports presses, and paces the bots. It knows no game.

import { Actions } from "./actions";
import { Board } from "./board";
import { button, fill, h, setAttributes, setText } from "./dom";
import { guardDoubleClicks, type Hands, listen } from "./input";
import type { Link } from "./link";
import { OddsPanel } from "./odds";
import { Log, ScoreSheet, Seats } from "./panels";
import { Picking } from "./picking";
import { Reflexes } from "./race";
import { Resumable } from "./resumable";
import { ReviewPanel } from "./review";
import { isUsable } from "./shield";
import { PACES, Toolbar } from "./toolbar";
import type { Frame, Reply } from "./types";
import { t } from "./words";

const BEAT = 620; // milliseconds that a step stays on show, at the normal speed

export class GameView implements Hands {
  readonly node = h("div", "game");
  private readonly board = new Board();
  private readonly seats = new Seats();
  private readonly sheet = new ScoreSheet();
  private readonly log = new Log();
  private readonly title = h("strong", "title");
  private readonly status = h("div", "status");
  private readonly warning = h("div", "notice", { role: "status" });
  private readonly cover = h("div", "cover", { hidden: true });
  private readonly actions = new Actions((move) => this.play(move));
  private readonly toolbar: Toolbar;
  private readonly reflexes: Reflexes;
  private readonly odds: OddsPanel;
  private readonly review: ReviewPanel;
  private readonly earlier: Resumable;
  private readonly lookAway = h("p");
  private readonly uncover = button("", () => this.send("uncover"), "primary");
  private readonly again = button(t("Play again"), () => this.send("rematch"), "primary");
  private readonly cancel = button(t("Cancel"), () => this.clear());
  private readonly noticeSlot = h("div");
  private picking = new Picking([]);
  private frame!: Frame;
  private timer = 0;
  private lastSent = -Infinity;
  private byKeyboard = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly link: Link,
  ) {
    this.toolbar = new Toolbar(link);
    this.reflexes = new Reflexes(link);
    this.odds = new OddsPanel(link, this.board.overlay);
    this.review = new ReviewPanel(link);
    this.earlier = new Resumable(link, 1);
    this.toolbar.autoplay.onchange = () => this.schedule(0);
    fill(this.cover, this.lookAway, this.uncover);
    const stage = h("div", "stage", {}, this.board.node, this.cover);
    const main = h("div", "main", {}, this.status, stage, this.actions.node);
    main.append(this.reflexes.node, this.noticeSlot, this.review.node);
    const side = h("div", "side", {}, this.odds.node, this.sheet.node, this.log.node);
    const head = h("div", "head", {}, this.title, this.seats.node);
    const { node, question, rules } = this.toolbar;
    const body = h("div", "body", {}, main, side);
    fill(
      this.node,
      this.earlier.node,
      head,
      body,
      this.warning,
      node,
      question,
      rules,
      this.log.spoken,
    );
    listen(root, this.board, this);
    guardDoubleClicks(root, () => this.lastSent);
    root.addEventListener("pointerdown", () => {
      this.byKeyboard = false;
    });
    root.addEventListener("keydown", (event) => {
      this.byKeyboard = true;
      this.reflexes.onKey(event);
    });
  }

  private get pace(): number {
    return PACES[String(this.link.model.get("speed"))] ?? 1;
  }

  private get motion(): number {
    return matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : this.pace;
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
      this.showHint([]);
      this.picking = new Picking(frame.offers, frame.picked);
    }
    this.keepingFocus(() => {
      const moving = this.board.draw(frame, backdrop, this.motion, isNext);
      this.drawText(frame);
      if (isFresh) this.log.draw(frame, isNext ? before.step : frame.step);
      if (isFresh) this.openRace();
      this.odds.reset(frame);
      this.review.follow(frame);
      this.mark();
      this.schedule(moving + BEAT * frame.dwell * this.pace);
    });
  }

  private drawText(frame: Frame): void {
    const over = frame.over && frame.step === frame.steps;
    setAttributes(this.node, { "data-over": over, "data-automatic": frame.automatic });
    setText(this.title, frame.title);
    setText(this.status, frame.status);
    setText(this.warning, frame.warning);
    setText(this.lookAway, frame.cover?.words ?? "");
    setText(this.uncover, frame.cover?.button ?? "");
    this.cover.hidden = !frame.cover;
    fill(this.noticeSlot, this.link.notice);
    this.seats.draw(frame.seats);
    this.sheet.draw(frame.sheet);
    this.toolbar.draw(frame);
    this.earlier.draw(frame.earlier);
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
    else if (reply.failed && this.frame.automatic) this.stop();
    else if (!this.timer) this.schedule(BEAT * this.pace);
  }

  private showHint(keys: string[], move?: string): void {
    for (const node of this.node.querySelectorAll<HTMLElement>(
      "[data-key], [data-move], [data-hint]",
    )) {
      const { key = "", move: played = null } = node.dataset;
      node.toggleAttribute("data-hint", keys.includes(key) || played === move);
    }
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.reflexes.stop();
    this.odds.stop();
    this.review.stop();
  }

  /** Ask for the next step once this one has been seen. */
  private schedule(delay: number): void {
    const { frame, toolbar } = this;
    const throws = toolbar.autoplay.checked && frame.offers.some(({ move }) => move === "throw");
    clearTimeout(this.timer);
    this.timer = 0;
    if (!(frame.behind || frame.automatic || throws)) return;
    const go = () => {
      this.timer = 0;
      if (!toolbar.question.hidden) return;
      if (frame.behind) this.link.send("sync");
      else if (frame.automatic) this.link.send("step");
      else this.link.send("move", { move: "throw" });
    };
    this.timer = window.setTimeout(go, frame.behind ? 200 : delay);
  }

  private mark(): void {
    const { frame, picking } = this;
    this.board.mark(picking);
    this.sheet.mark(picking);
    const cancel = picking.picked.length > 0 && !picking.gathering && this.cancel;
    const ended = frame.over ? [this.again, this.review.button] : [];
    this.actions.draw(frame, picking.ready(), cancel, ...ended);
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
