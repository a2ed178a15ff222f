// The room that a table has: the height of whatever scrolls it, or the full screen.

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { IconButton } from "./controls";
import { bringIntoView } from "./notice";
import { t } from "./words";

const MARGIN = 24; // pixels around a table
const CODE = 34; // and for the line of code above it, where there is room to spare
const LEAST = 340;
const PHONE = matchMedia("(max-width: 480px), (max-height: 500px)"); // as in `layout.css`
const PHONE_MARGIN = 8;
const PHONE_LEAST = 220;
const CORNERS = "M3 8V3h5m4 0h5v5m0 4v5h-5m-4 0H3v-5";

function scroller(node: Element): Element | null {
  const parent = node.parentElement;
  if (!parent || parent === document.body) return null;
  // A layout's height counts, unless it may depend on what the box holds.
  if (parent.matches(".tw-host, .jupyter-widgets") && /^[\d.]+[a-z]+$/.test(parent.style.height))
    return parent;
  // A cell's own boxes may scroll too, but they grow with what they hold.
  const scrolls = /auto|scroll/.test(getComputedStyle(parent).overflowY);
  return scrolls && !parent.closest(".jp-Cell, .output-area") ? parent : scroller(parent);
}

/** Is this a cell's one game, which its user has just run and is looking at? */
function wasJustRun(root: HTMLElement): boolean {
  // Shift+Enter has made the next cell the active one.
  const cell = root.closest(".jp-Cell:is(.jp-mod-active, :has(+ .jp-mod-active))");
  if (!cell || !navigator.userActivation?.isActive || root.querySelector(".tw-lobby")) return false;
  const { top, bottom } = cell.getBoundingClientRect();
  return top < innerHeight && bottom > 0 && cell.querySelectorAll(".tw-root").length === 1;
}

/** Keep `--tw-room` at the height that the root may take. Returns a function that stops. */
function trackHeight(root: HTMLElement): () => void {
  let box: Element | null = null;
  let measured = "";
  const measure = () => {
    const found = scroller(root);
    if (found && found !== box)
      requestAnimationFrame(() => root.isConnected && sizes.observe(found));
    box = found;
    const shape = `${root.offsetWidth} ${innerHeight} ${box?.clientHeight}`;
    if (shape === measured || !root.offsetWidth) return;
    if (!measured && wasJustRun(root))
      requestAnimationFrame(() => requestAnimationFrame(() => bringIntoView(root))); // once it fits
    measured = shape;
    // A frame that grows with its content, as in some editors, has no height of its own.
    const page = window === window.top ? innerHeight : Math.max(innerHeight, 640);
    const height = Math.min(page, box?.clientHeight ?? page);
    const room = PHONE.matches
      ? Math.max(PHONE_LEAST, height - PHONE_MARGIN)
      : Math.max(LEAST, height - MARGIN - (height > 650 ? CODE : 0));
    const apply = () => root.style.setProperty("--tw-room", `${room}px`);
    requestAnimationFrame(apply); // a change of size inside the observer would be an error
  };
  const sizes = new ResizeObserver(measure);
  sizes.observe(root);
  sizes.observe(root.parentElement ?? root); // which a new layout resizes
  addEventListener("resize", measure);
  return () => {
    sizes.disconnect();
    removeEventListener("resize", measure);
  };
}

/** Bring the root into view whenever `view` changes under its user's hand. */
export function useInView(ref: RefObject<HTMLElement | null>, view: string): void {
  const isInUse = ref.current?.contains(document.activeElement); // before the old view goes
  useLayoutEffect(() => {
    if (isInUse) requestAnimationFrame(() => bringIntoView(ref.current));
  }, [view]);
}

export interface Screen {
  isFull: boolean;
  enter(): void;
  leave(): void;
}

/** Fit a widget's root to its window, and let it take the full screen. */
export function useScreen(ref: RefObject<HTMLElement | null>): Screen {
  const [isFull, setFull] = useState(false);
  const root = () => ref.current as HTMLElement;
  useLayoutEffect(() => {
    const node = root();
    node.onfullscreenchange = () => setFull(node.matches(":fullscreen"));
    return trackHeight(node);
  }, []);
  // An iPhone has no full screen for a page, nor has a frame. The window is the next best.
  const coverWindow = () => {
    root().setAttribute("popover", "manual");
    root().showPopover?.();
    setFull(true);
  };
  return {
    isFull,
    enter() {
      if (document.fullscreenEnabled) root().requestFullscreen().catch(coverWindow);
      else coverWindow();
    },
    leave() {
      if (root().matches(":fullscreen")) return void document.exitFullscreen();
      root().removeAttribute("popover");
      setFull(false);
    },
  };
}

export function FullScreenButton({ screen: { isFull, enter, leave } }: { screen: Screen }) {
  return (
    <IconButton
      label={t("Full screen")}
      path={CORNERS}
      aria-pressed={isFull}
      onClick={isFull ? leave : enter}
    />
  );
}
