// Draws a scene. A node lives as long as its key, so it can glide, and no click is lost.

import type { Item } from "../protocol/scene";
import type { Position } from "../protocol/table";
import { t } from "../ui/words";
import { type Motion, placed } from "./motion";
import type { Picking } from "./picking";
import { createSvg, type Point, setAttributes } from "./svg";

interface Drawn {
  item: Item;
  node: SVGGElement;
  art: SVGGElement;
  hit?: SVGRectElement;
  dot?: SVGCircleElement;
  /** How it was last marked. */
  marked?: string;
  /** It was drawn from a forecast, so it has played its part of the next step. */
  isEarly?: boolean;
}

export class Board {
  readonly svg = createSvg("svg", { class: "tw-board", role: "group" });
  /** Above the items, and never pressed: for the odds of the next throw. */
  readonly overlay = createSvg("g", { class: "tw-overlay", "aria-hidden": "true" });
  /** The same, for the moves that a review marks. */
  readonly marks = createSvg("g", { class: "tw-overlay tw-marks", "aria-hidden": "true" });
  readonly backdrop = createSvg("svg", { "aria-hidden": "true" });
  private readonly layer = createSvg("g");
  private readonly leaving = createSvg("g", { class: "tw-overlay", "aria-hidden": "true" });
  private slots: Point[] = [];
  private carried: Drawn[] = [];
  private held: Animation[] = [];
  private movingUntil = 0;
  private backdropMarkup = "";
  private drawn = new Map<string, Drawn>();

  constructor() {
    this.svg.append(this.layer, this.leaving, this.overlay, this.marks);
  }

  item(key: string): Item | undefined {
    return this.drawn.get(key)?.item;
  }

  /** Draw a frame; `isNext` says that it is a step forward. Returns how long it will move for. */
  draw(frame: Position, backdrop: string, motion: Motion, isNext: boolean): number {
    const viewBox = `0 0 ${frame.size.join(" ")}`;
    setAttributes(this.svg, { viewBox, "aria-label": t("{game} table", { game: frame.title }) });
    setAttributes(this.backdrop, { viewBox });
    if (backdrop !== this.backdropMarkup) this.backdrop.innerHTML = this.backdropMarkup = backdrop;
    this.slots = frame.slots;
    return this.place(frame.items, motion, isNext, !frame.cover);
  }

  /** Draw the next step before its frame comes, which then plays only what differs. */
  anticipate(items: Item[], motion: Motion): void {
    this.movingUntil = performance.now() + this.place(items, motion, true, true);
    for (const drawn of this.drawn.values())
      drawn.isEarly = Boolean(drawn.item.effect || drawn.item.via);
  }

  /** Keep these items tumbling or lifted, and let go of any others. */
  hold(keys: string[], manner: "tumble" | "lift", motion: Motion): void {
    for (const animation of this.held) animation.cancel();
    const drawn = [...new Set(keys)].flatMap((key) => this.drawn.get(key) ?? []);
    this.held = drawn.map(({ art }) => motion.hold(art, manner));
  }

  private place(items: Item[], motion: Motion, isNext: boolean, mayLinger: boolean): number {
    const old = this.drawn;
    const times = [0, this.movingUntil - performance.now()];
    // Pieces wait for the dice to land.
    const tumbles = isNext && items.some((item) => item.effect === "tumble");
    this.drawn = new Map();
    for (const item of items) {
      const before = old.get(item.key);
      old.delete(item.key);
      const from = before ? before.node.style.transform : item.origin && placed(item, item.origin);
      const plays = isNext && !before?.isEarly;
      const drawn = this.update(before, item);
      this.drawn.set(item.key, drawn);
      if (plays && item.effect) times.push(motion.effect(drawn.art, item.effect));
      const via = plays ? (item.via ?? []) : [];
      const start = plays && item.effect === "pass" ? placed(item, item.origin) : from;
      if (start && (start !== drawn.node.style.transform || via.length)) {
        times.push(motion.travel(drawn.node, start, item, via, tumbles && via.length > 0));
      }
    }
    for (const { node, item } of old.values()) {
      node.removeAttribute("data-key");
      node.removeAttribute("tabindex");
      node.removeAttribute("data-hint");
      this.leaving.append(node);
      // A card that is hidden again must not linger on the page.
      if (isNext && mayLinger) times.push(motion.leave(node, item));
      else node.remove();
    }
    this.stack();
    return Math.max(...times);
  }

  /** Put the nodes in the frame's order, moving few, so that focus and clicks survive. */
  private stack(): void {
    let next = this.layer.firstChild;
    for (const { node } of this.drawn.values()) {
      if (node === next) next = next.nextSibling;
      else this.layer.insertBefore(node, next);
    }
  }

  private update(before: Drawn | undefined, item: Item): Drawn {
    const drawn = before ?? {
      item,
      node: createSvg("g"),
      art: createSvg("g", { class: "tw-art" }),
    };
    if (!before) drawn.node.append(drawn.art);
    if (!before || before.item.art !== item.art) drawn.art.innerHTML = item.art;
    [drawn.item, drawn.marked, drawn.isEarly] = [item, undefined, false];
    drawn.node.style.transform = placed(item);
    drawn.art.classList.toggle("tw-passed", item.effect === "pass");
    setAttributes(drawn.node, {
      "data-key": item.key,
      "data-mark": item.mark,
      "aria-label": item.label,
    });
    if (item.size) {
      const [width, height] = item.size;
      const rx = item.mark === "ring" ? width / 2 : Math.min(8, width / 6);
      drawn.hit ??= drawn.node.appendChild(createSvg("rect", { class: "tw-hit" }));
      setAttributes(drawn.hit, { x: -width / 2, y: -height / 2, width, height, rx });
      if (item.mark === "dot")
        drawn.dot ??= drawn.node.appendChild(createSvg("circle", { class: "tw-dot", r: 9 }));
    } else {
      drawn.hit?.remove();
      drawn.hit = undefined;
    }
    return drawn;
  }

  /** Show what is picked, and what may be pressed next. */
  mark(picking: Picking): void {
    const [next, live, { picked, gathering }] = [picking.next(), picking.live(), picking];
    let stop = true; // the board is one stop for Tab; the arrows move within it
    for (const [key, drawn] of this.drawn) {
      const { node, item, marked } = drawn;
      const [isLive, isPicked] = [live.has(key), picked.includes(key)];
      const isStop: boolean = stop;
      stop &&= !isLive;
      drawn.marked = `${isLive && [next.has(key), isStop, isPicked && gathering]}${isPicked}`;
      if (drawn.marked === marked) continue;
      setAttributes(node, {
        "data-next": next.has(key),
        "data-picked": isPicked && (gathering ? "set" : "route"),
        "data-live": isLive,
        role: isLive ? "button" : item.label ? "img" : null,
        "aria-hidden": !isLive && !item.label && "true",
        "aria-pressed": isLive && String(isPicked),
        tabindex: isLive && (isStop ? 0 : -1),
      });
    }
    this.carry(gathering ? [] : picked);
  }

  /** Point out the items of a hint. */
  hint(keys: string[]): void {
    for (const [key, { node }] of this.drawn) node.toggleAttribute("data-hint", keys.includes(key));
  }

  /** Picked items fill the slots. With none, a piece stands on the last of its hops so far. */
  private carry(route: string[]): void {
    for (const { art, hit } of this.carried)
      for (const node of [art, hit]) node?.removeAttribute("style");
    const end = route.length > 1 && this.item(route.at(-1) ?? "");
    const places: Point[] = this.slots.length || !end ? this.slots : [[end.x, end.y]];
    this.carried = route.slice(0, places.length).flatMap((key) => this.drawn.get(key) ?? []);
    for (const [index, drawn] of this.carried.entries()) {
      this.shift(drawn, places[index]);
      if (this.slots.length && drawn.hit) drawn.hit.style.transform = drawn.art.style.transform;
    }
  }

  /** Hold an item's art under the pointer, or with no event, put it back. */
  drag(key: string, event?: PointerEvent): void {
    const drawn = this.drawn.get(key);
    const toBoard = this.svg.getScreenCTM()?.inverse();
    if (!drawn) return;
    if (!event || !toBoard) {
      drawn.art.style.transform = "";
      this.stack();
      return;
    }
    if (drawn.node.nextSibling) this.layer.append(drawn.node);
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    this.shift(drawn, [x, y]);
  }

  private shift({ item, art }: Drawn, [x, y]: Point): void {
    const [dx, dy] = [x - item.x, y - item.y].map((d) => d / (item.scale ?? 1));
    art.style.transform = `rotate(${-(item.angle ?? 0)}deg) translate(${dx}px,${dy}px)`;
  }

  shake(key: string, motion: Motion): void {
    const drawn = this.drawn.get(key);
    if (drawn) motion.effect(drawn.art, "shake");
  }
}
