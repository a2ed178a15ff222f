// Mouse, touch and keyboard, each reduced to pressing keys of the scene.

import type { Board } from "./board";
import { meant } from "./reach";

export interface Hands {
  press(key: string): void;
  /** Can a move start by dragging this item? */
  canLift(key: string): boolean;
  lift(key: string): void;
  /** The keys that a press would do something with. */
  legal(): Set<string>;
  drop(keys: string[]): void;
  clear(): void;
}

const DRAG_AFTER = 9; // pixels
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function keyOf(target: EventTarget | null): string | undefined {
  const node = target instanceof Element ? target.closest("[data-key]") : null;
  return node?.getAttribute("data-key") ?? undefined;
}

export function listen(root: HTMLElement, board: Board, hands: Hands): void {
  let [held, dragged] = [false, false];
  let touched: PointerEvent | undefined;
  const probe = (x: number, y: number) => {
    const node = (root.getRootNode() as Document).elementFromPoint(x, y);
    return board.svg.contains(node) ? keyOf(node) : undefined;
  };
  const aimed = ({ clientX, clientY }: PointerEvent) =>
    meant(probe, [clientX, clientY], hands.legal());
  root.addEventListener("click", (event) => {
    // The click itself may already have been moved by the browser, which knows no rules.
    const isOnBoard = touched && event.detail > 0 && board.svg.contains(event.target as Node);
    const key = touched && isOnBoard ? aimed(touched) : keyOf(event.target);
    if (key !== undefined && !dragged) hands.press(key);
  });
  root.addEventListener("keydown", (event) => onKey(event, root, hands));
  root.addEventListener("pointerdown", (event) => {
    [dragged, touched] = [false, event.pointerType === "mouse" ? undefined : event];
  });
  // Chromium ignores `touch-action` inside an SVG, and would scroll the page instead.
  board.svg.addEventListener("touchmove", (event) => held && event.preventDefault(), {
    passive: false,
  });
  board.svg.addEventListener("pointerdown", (down) => {
    const key = keyOf(down.target);
    held = key !== undefined && !down.button && hands.canLift(key);
    if (key === undefined || !held) return;
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const move = (event: PointerEvent) => {
      const far =
        Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_AFTER;
      if (far && !dragged) hands.lift(key);
      dragged ||= far;
      if (dragged) board.drag(key, event);
    };
    const end = (event: PointerEvent) => {
      stop.abort();
      if (!dragged) return;
      board.drag(key);
      const page = root.getRootNode() as Document;
      const under = page.elementsFromPoint(event.clientX, event.clientY).map(keyOf);
      const near = event.pointerType === "mouse" || under.includes(key) ? undefined : aimed(event);
      if (event.type === "pointerup") hands.drop([...under, near].filter((k) => k !== undefined));
      setTimeout(() => {
        dragged = false;
      });
    };
    window.addEventListener("pointermove", move, options);
    window.addEventListener("pointerup", end, options);
    window.addEventListener("pointercancel", end, options);
  });
}

function onKey(event: KeyboardEvent, root: HTMLElement, hands: Hands): void {
  const target = event.target as HTMLElement;
  if (target.matches("input, select") || target.closest(".tw-drawer, .tw-log")) return;
  const key = keyOf(target);
  if (event.key === "Escape") hands.clear();
  else if (event.key in ARROWS) nearest(root, target, ARROWS[event.key])?.focus();
  else if (event.key !== "Enter" && event.key !== " ") return;
  else if (event.shiftKey || event.ctrlKey || event.metaKey) return;
  else if (!event.repeat && target.matches("button, summary"))
    return; // it clicks itself
  else if (!event.repeat && key !== undefined) hands.press(key);
  event.preventDefault();
}

function centre(node: Element): [number, number] {
  const { x, y, width, height } = (node.querySelector(".tw-hit") ?? node).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The closest target that lies that way, preferring those in line. */
function nearest(
  root: HTMLElement,
  from: Element,
  [dx, dy]: [number, number],
): HTMLElement | undefined {
  const targets = [...root.querySelectorAll<HTMLElement>("[data-live], .tw-actions button")];
  if (!targets.includes(from as HTMLElement)) return targets[0];
  const [x0, y0] = centre(from);
  const cost = (node: Element) => {
    const [x, y] = centre(node);
    const along = (x - x0) * dx + (y - y0) * dy;
    return along > 2 ? along + 2.5 * Math.abs((x - x0) * dy + (y - y0) * dx) : Infinity;
  };
  return targets.filter((node) => cost(node) < Infinity).sort((a, b) => cost(a) - cost(b))[0];
}

/** Python can answer between the two clicks of a double click. The second must not move again. */
export function guardDoubleClicks(root: HTMLElement, lastSent: () => number): void {
  const guard = (event: MouseEvent) => {
    if (event.detail > 1 && performance.now() - lastSent() < 450) event.stopPropagation();
  };
  root.addEventListener("click", guard, { capture: true });
}
