// Mouse, touch and keyboard, each reduced to pressing keys of the scene.

import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useLatest } from "../ui/hooks";
import type { Board } from "./board";
import { meant } from "./reach";
import { Taps } from "./taps";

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

export function keyOf(target: EventTarget | null): string | undefined {
  const node = target instanceof Element ? target.closest("[data-key]") : null;
  return node?.getAttribute("data-key") ?? undefined;
}

/** The input of a whole widget, which outlasts any one game. */
export class Input {
  /** Was the latest press a key? */
  byKeyboard = false;
  /** What had the focus when this position came. */
  offered: Element | null = null;
  readonly taps = new Taps();
  /** Would a tap on this element make the same player's last move again? */
  repeats = (_target: Element) => false;

  constructor(private readonly ref: RefObject<HTMLElement | null>) {}

  get root(): HTMLElement {
    return this.ref.current as HTMLElement;
  }

  /** The element that has the focus, if it is in the widget. */
  get focused(): HTMLElement | null {
    const root = this.ref.current;
    const focused = root && (root.getRootNode() as Document).activeElement;
    return root?.contains(focused) ? (focused as HTMLElement) : null;
  }

  watch(): void {
    const { root } = this;
    let byFinger = false;
    const noteDevice = (event: Event) => {
      this.byKeyboard = event.type === "keydown";
      byFinger = event instanceof PointerEvent && event.pointerType !== "mouse";
      this.taps.begin();
    };
    const dropStrayTap = (event: MouseEvent) => {
      const [{ clientX: x, clientY: y, detail }, target] = [event, event.target as Element];
      // A slap counts as the pointer goes down, and a key's click has no count.
      if (event.type === "click" ? !detail : !target.closest(".tw-slap")) return;
      // A slow phone may get to a tap long after it was made.
      const tap = { time: event.timeStamp, x, y, mayBeSecond: byFinger || detail !== 1 };
      if (!this.taps.admits(tap, this.repeats(target))) event.stopPropagation();
    };
    const dropStrayKey = (event: KeyboardEvent) => {
      const target = event.target as Element;
      if (!isPress(event) || !target.matches("[data-move], [data-key]")) return;
      // A key is always in one place, and only its bounce is not deliberate.
      const tap = { time: event.timeStamp, x: -99, y: -99, mayBeSecond: target === this.offered };
      if (this.taps.admits(tap, true)) return;
      event.stopPropagation();
      event.preventDefault();
    };
    root.addEventListener("pointerdown", noteDevice, { capture: true });
    root.addEventListener("pointerdown", dropStrayTap, { capture: true });
    root.addEventListener("click", dropStrayTap, { capture: true });
    root.addEventListener("keydown", noteDevice, { capture: true });
    root.addEventListener("keydown", dropStrayKey, { capture: true });
    root.addEventListener("keydown", (event) => steer(event, root));
  }
}

interface Listeners extends Hands {
  /** These two hear everything in the widget, before its target does. */
  onKeyDown(event: KeyboardEvent): void;
  onPointerDown(event: PointerEvent): void;
}

/** Turn presses and drags into calls of these, for as long as the component is on the page. */
export function useListeners(input: Input, board: Board, listeners: Listeners): void {
  const latest = useLatest(listeners);
  useLayoutEffect(() => {
    const { root } = input;
    const stop = new AbortController();
    const first = { capture: true, signal: stop.signal };
    root.addEventListener("keydown", (event) => latest.current.onKeyDown(event), first);
    root.addEventListener("pointerdown", (event) => latest.current.onPointerDown(event), first);
    listen(root, board, latest, stop.signal);
    return () => stop.abort();
  }, []);
}

function listen(
  root: HTMLElement,
  board: Board,
  hands: { readonly current: Hands },
  signal: AbortSignal,
): void {
  let [held, dragged] = [false, false];
  let touched: PointerEvent | undefined;
  const probe = (x: number, y: number) => {
    const node = (root.getRootNode() as Document).elementFromPoint(x, y);
    return board.svg.contains(node) ? keyOf(node) : undefined;
  };
  const aimed = ({ clientX, clientY }: PointerEvent) =>
    meant(probe, [clientX, clientY], hands.current.legal());
  const click = (event: MouseEvent) => {
    // The click itself may already have been moved by the browser, which knows no rules.
    const isOnBoard = touched && event.detail > 0 && board.svg.contains(event.target as Node);
    const key = touched && isOnBoard ? aimed(touched) : keyOf(event.target);
    if (key !== undefined && !dragged) hands.current.press(key);
  };
  const begin = (event: PointerEvent) => {
    [dragged, touched] = [false, event.pointerType === "mouse" ? undefined : event];
  };
  root.addEventListener("click", click, { signal });
  root.addEventListener("pointerdown", begin, { signal });
  root.addEventListener("keydown", (event) => onKey(event, hands.current), { signal });
  // Chromium ignores `touch-action` inside an SVG, and would scroll the page instead.
  board.svg.addEventListener("touchmove", (event) => held && event.preventDefault(), {
    passive: false,
  });
  board.svg.addEventListener("pointerdown", (down) => {
    const key = keyOf(down.target);
    held = key !== undefined && !down.button && hands.current.canLift(key);
    if (key === undefined || !held) return;
    const stop = new AbortController();
    const options = { signal: stop.signal };
    const move = (event: PointerEvent) => {
      const far =
        Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > DRAG_AFTER;
      if (far && !dragged) hands.current.lift(key);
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
      if (event.type === "pointerup")
        hands.current.drop([...under, near].filter((k) => k !== undefined));
      setTimeout(() => {
        dragged = false;
      });
    };
    window.addEventListener("pointermove", move, options);
    window.addEventListener("pointerup", end, options);
    window.addEventListener("pointercancel", end, options);
  });
}

/** Does the focused element use keys itself, as a field or a panel that scrolls does? */
function keepsKeys(target: Element): boolean {
  return (
    target.matches("input, select") || Boolean(target.closest(".tw-drawer, .tw-log, .tw-review"))
  );
}

function isPress({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return (key === "Enter" || key === " ") && !shiftKey && !ctrlKey && !metaKey;
}

/** Arrows move the focus. No key scrolls the notebook, and one that is held presses only once. */
function steer(event: KeyboardEvent, root: HTMLElement): void {
  const target = event.target as HTMLElement;
  if (keepsKeys(target)) return;
  const clicksItself = !event.repeat && target.matches("a, button, summary");
  if (event.key in ARROWS) nearest(root, target, ARROWS[event.key])?.focus();
  if (event.key in ARROWS || (isPress(event) && !clicksItself)) event.preventDefault();
}

function onKey(event: KeyboardEvent, hands: Hands): void {
  const target = event.target as HTMLElement;
  const key = keyOf(target);
  if (keepsKeys(target)) return;
  if (event.key === "Escape") {
    event.preventDefault();
    hands.clear();
  } else if (isPress(event) && !event.repeat && key !== undefined && !target.matches("button"))
    hands.press(key);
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
