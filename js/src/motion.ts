// How items move. Each function returns the milliseconds that it takes.

import type { Item, Point } from "./types";

const GLIDE = 340;
const HOP = 130;
const LONGEST_WALK = 3200;

const EFFECTS: Record<string, [number, Keyframe[]]> = {
  tumble: [
    480,
    [
      { transform: "translate(-26px,-34px) rotate(-400deg) scale(.5)", opacity: 0.4 },
      { transform: "translate(4px,3px) rotate(14deg) scale(1.1)", opacity: 1, offset: 0.75 },
      { transform: "none" },
    ],
  ],
  flip: [260, [{ transform: "scaleX(0)" }, { transform: "none" }]],
  pop: [300, [{ transform: "scale(0)" }, { transform: "scale(1.2)" }, { transform: "none" }]],
  shake: [300, [0, -7, 7, -5, 3, 0].map((x) => ({ transform: `translateX(${x}px)` }))],
  pass: [700, [{ opacity: 1 }, { opacity: 1, offset: 0.8 }, { opacity: 0 }]],
};

export function placed(item: Item, [x, y]: Point = [item.x, item.y]): string {
  return `translate(${x}px,${y}px) rotate(${item.angle ?? 0}deg) scale(${item.scale ?? 1})`;
}

export function effect(node: Element, name: string, pace: number): number {
  const [time, frames] = EFFECTS[name] ?? [0, []];
  if (pace && time) node.animate(frames, { duration: time * pace, easing: "ease-out" });
  return time * pace;
}

export function travel(
  node: Element,
  from: string,
  item: Item,
  via: Point[],
  pace: number,
  delay = 0,
): number {
  const stops = [from, ...via.map((point) => placed(item, point)), placed(item)];
  const route = stops.filter((stop, index) => stop !== stops[index - 1]);
  if (!pace || route.length < 2) return 0;
  const hops = route.length - 2;
  const duration = pace * Math.min(LONGEST_WALK, GLIDE + (hops < 4 ? 2 : 1) * HOP * hops);
  const frames = route.map((transform) => ({ transform, easing: "ease-in-out" }));
  node.animate(frames, { duration, delay, fill: "backwards" });
  return duration + delay;
}

/** Sweep an item to its exit, or fade it where it is. */
export function leave(node: Element, item: Item, pace: number): number {
  const duration = pace * (item.exit ? GLIDE : 200);
  if (!duration) node.remove();
  else {
    const end = { transform: placed(item, item.exit), opacity: 0 };
    node.animate([{ opacity: 1 }, end], { duration, easing: "ease-in" }).onfinish = () =>
      node.remove();
  }
  return duration;
}
