// How items move.

import type { Item } from "../protocol/scene";
import type { Pacing } from "../protocol/table";
import type { Point } from "./svg";

const FADE = 200; // milliseconds

const TUMBLE: Keyframe[] = [
  { transform: "translate(-26px,-34px) rotate(-400deg) scale(.5)", opacity: 0.4 },
  { transform: "translate(4px,3px) rotate(14deg) scale(1.1)", opacity: 1, offset: 0.75 },
  { transform: "none" },
];

const SPIN: Keyframe[] = [
  { transform: "rotate(0) scale(.8)" },
  { transform: "translateY(-18px) rotate(180deg) scale(.9)" },
  { transform: "rotate(360deg) scale(.8)" },
];
const LIFT = { transform: "translateY(-10px) scale(1.06)", opacity: 0.8 };

const EFFECTS: Record<string, [milliseconds: number, frames: Keyframe[]]> = {
  flip: [260, [{ transform: "scaleX(0)" }, { transform: "none" }]],
  pop: [300, [{ transform: "scale(0)" }, { transform: "scale(1.2)" }, { transform: "none" }]],
  shake: [300, [0, -7, 7, -5, 3, 0].map((x) => ({ transform: `translateX(${x}px)` }))],
  pass: [700, [{ opacity: 1 }, { opacity: 1, offset: 0.8 }, { opacity: 0 }]],
};

export function placed(item: Item, [x, y]: Point = [item.x, item.y]): string {
  return `translate(${x}px,${y}px) rotate(${item.angle ?? 0}deg) scale(${item.scale ?? 1})`;
}

/** Animates items. A method that gives a number gives the milliseconds that it takes. */
export class Motion {
  constructor(
    private readonly pacing: Pacing,
    /** It multiplies every time. With 0, nothing is animated. */
    private readonly pace: number,
  ) {}

  effect(node: Element, name: string): number {
    const [time, frames] =
      name === "tumble" ? [this.pacing.tumble, TUMBLE] : (EFFECTS[name] ?? [0, []]);
    const duration = time * this.pace;
    if (duration) node.animate(frames, { duration, easing: "ease-out" });
    return duration;
  }

  /** Tumble or lift an item until the animation is cancelled. With no motion, it is dimmed. */
  hold(node: Element, manner: "tumble" | "lift"): Animation {
    if (!this.pace) return node.animate({ opacity: 0.5 }, { fill: "forwards" });
    if (manner === "tumble")
      return node.animate(SPIN, { duration: this.pacing.tumble, iterations: Infinity });
    return node.animate(LIFT, { duration: 90, easing: "ease-out", fill: "forwards" });
  }

  /** Move an item from a transform to its place, by way of some points. */
  travel(node: Element, from: string, item: Item, via: Point[], afterDice: boolean): number {
    const { glide, hop, tumble, longest_walk } = this.pacing;
    const stops = [from, ...via.map((point) => placed(item, point)), placed(item)];
    const route = stops.filter((stop, index) => stop !== stops[index - 1]);
    if (!this.pace || route.length < 2) return 0;
    const hops = route.length - 2;
    const duration = this.pace * Math.min(longest_walk, glide + (hops < 4 ? 2 : 1) * hop * hops);
    const delay = afterDice ? this.pace * tumble : 0;
    const frames = route.map((transform) => ({ transform, easing: "ease-in-out" }));
    node.animate(frames, { duration, delay, fill: "backwards" });
    return duration + delay;
  }

  /** Sweep an item to its exit, or fade it where it is, and then remove it. */
  leave(node: Element, item: Item): number {
    const duration = this.pace * (item.exit ? this.pacing.glide : FADE);
    if (!duration) node.remove();
    else {
      const end = { transform: placed(item, item.exit), opacity: 0 };
      node.animate([{ opacity: 1 }, end], { duration, easing: "ease-in" }).onfinish = () =>
        node.remove();
    }
    return duration;
  }
}
