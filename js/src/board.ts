// Draws a scene. A node lives as long as its key, so it can glide, and no click is lost.

import { fill, h, s, setAttributes } from "./dom";
import { effect, leave, placed, travel } from "./motion";
import type { Picking } from "./picking";
import type { Frame, Item, Point } from "./types";
import { t } from "./words";

interface Drawn {
  item: Item;
  node: SVGGElement;
  art: SVGGElement;
  hit?: SVGRectElement;
  dot?: SVGCircleElement;
  /** How it was last marked. */
  marked?: string;
}

export class Board {
  readonly svg = s("svg", { class: "tw-board", role: "group" });
  /** Above the items, and never pressed: for the odds of the next throw. */
  readonly overlay = s("g", { class: "tw-overlay", "aria-hidden": "true" });
  private readonly backdrop = s("svg", { "aria-hidden": "true" });
  readonly node = h("div", "layers", {}, this.backdrop, this.svg);
  private readonly layer = s("g");
  private readonly leaving = s("g", { class: "tw-overlay", "aria-hidden": "true" });
  private slots: Point[] = [];
  private carried: Drawn[] = [];
  private backdropMarkup = "";
  private drawn = new Map<string, Drawn>();

  constructor() {
    this.svg.append(this.layer, this.leaving, this.overlay);
  }

  item(key: string): Item | undefined {
    return this.drawn.get(key)?.item;
  }

  /** Draw a frame; `isNext` says that it is a step forward. Returns how long it will move for. */
  draw(frame: Frame, backdrop: string, pace: number, isNext: boolean): number {
    const viewBox = `0 0 ${frame.size.join(" ")}`;
    setAttributes(this.svg, { viewBox, "aria-label": t("{game} table", { game: frame.title }) });
    setAttributes(this.backdrop, { viewBox });
    if (backdrop !== this.backdropMarkup) this.backdrop.innerHTML = this.backdropMarkup = backdrop;
    this.slots = frame.slots;
    const old = this.drawn;
    const times = [0];
    // Pieces wait for the dice to land.
    const delay = isNext && frame.items.some((item) => item.effect === "tumble") ? 420 * pace : 0;
    this.drawn = new Map();
    for (const item of frame.items) {
      const before = old.get(item.key);
      old.delete(item.key);
      if (before?.item === item && !item.effect && !item.via) {
        this.drawn.set(item.key, before);
        continue;
      }
      const from = before ? before.node.style.transform : item.origin && placed(item, item.origin);
      const drawn = this.update(before, item);
      this.drawn.set(item.key, drawn);
      if (isNext && item.effect) times.push(effect(drawn.art, item.effect, pace));
      const via = isNext ? (item.via ?? []) : [];
      const start = isNext && item.effect === "pass" ? placed(item, item.origin) : from;
      if (start && (start !== drawn.node.style.transform || via.length)) {
        times.push(travel(drawn.node, start, item, via, pace, via.length ? delay : 0));
      }
    }
    for (const { node, item } of old.values()) {
      node.removeAttribute("data-key");
      node.removeAttribute("tabindex");
      this.leaving.append(node);
      // A card that is hidden again must not linger on the page.
      times.push(leave(node, item, isNext && !frame.cover ? pace : 0));
    }
    fill(this.layer, ...[...this.drawn.values()].map(({ node }) => node));
    return Math.max(...times);
  }

  private update(before: Drawn | undefined, item: Item): Drawn {
    const drawn = before ?? { item, node: s("g"), art: s("g", { class: "tw-art" }) };
    if (!before) drawn.node.append(drawn.art);
    if (!before || before.item.art !== item.art) drawn.art.innerHTML = item.art;
    [drawn.item, drawn.marked] = [item, undefined];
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
      drawn.hit ??= drawn.node.appendChild(s("rect", { class: "tw-hit" }));
      setAttributes(drawn.hit, { x: -width / 2, y: -height / 2, width, height, rx });
      if (item.mark === "dot")
        drawn.dot ??= drawn.node.appendChild(s("circle", { class: "tw-dot", r: 9 }));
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
      fill(this.layer, ...[...this.drawn.values()].map(({ node }) => node));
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

  shake(key: string, pace: number): void {
    const drawn = this.drawn.get(key);
    if (drawn) effect(drawn.art, "shake", pace);
  }
}
