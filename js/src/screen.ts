// The room that a table has: the height of whatever scrolls it, or the full screen.

import { icon, setAttributes } from "./dom";
import { t } from "./words";

const MARGIN = 24; // pixels around a table
const CODE = 34; // and for the line of code above it, where there is room to spare
const LEAST = 340;
const CORNERS = "M3 8V3h5m4 0h5v5m0 4v5h-5m-4 0H3v-5";

function scroller(node: Element): Element | null {
  const parent = node.parentElement;
  if (!parent || parent === document.body) return null;
  // A cell's own boxes may scroll too, but they grow with what they hold.
  const scrolls = /auto|scroll/.test(getComputedStyle(parent).overflowY);
  return scrolls && !parent.closest(".jp-Cell, .output-area") ? parent : scroller(parent);
}

export class Screen {
  private readonly buttons: HTMLElement[] = [];
  private readonly sizes = new ResizeObserver(() => this.measure());
  private readonly listening = new AbortController();
  private box: Element | null = null;
  private shape = "";

  constructor(private readonly root: HTMLElement) {
    const { signal } = this.listening;
    this.sizes.observe(root);
    window.addEventListener("resize", () => this.measure(), { signal });
    root.addEventListener("fullscreenchange", () => this.show(root.matches(":fullscreen")));
  }

  get isFull(): boolean {
    return "full" in this.root.dataset;
  }

  button(): HTMLButtonElement {
    const node = icon(t("Full screen"), CORNERS, () => this.toggle());
    node.ariaPressed = String(this.isFull);
    this.buttons.push(node);
    return node;
  }

  private toggle(): void {
    if (this.isFull) this.leave();
    else if (document.fullscreenEnabled) this.root.requestFullscreen().catch(() => this.cover());
    else this.cover();
  }

  leave(): void {
    if (this.root.matches(":fullscreen")) void document.exitFullscreen();
    else if (this.isFull) this.show(false);
  }

  close(): void {
    this.sizes.disconnect();
    this.listening.abort();
  }

  /** An iPhone has no full screen for a page, nor has a frame. The window is the next best. */
  private cover(): void {
    this.root.setAttribute("popover", "manual");
    this.root.showPopover?.();
    this.show(true);
  }

  private show(isFull: boolean): void {
    setAttributes(this.root, { "data-full": isFull });
    if (!isFull) this.root.removeAttribute("popover");
    for (const node of this.buttons) node.ariaPressed = String(isFull);
  }

  private measure(): void {
    const shape = `${this.root.offsetWidth} ${innerHeight} ${this.box?.clientHeight}`;
    if (shape === this.shape || !this.root.offsetWidth) return;
    this.shape = shape;
    if (!this.box?.contains(this.root)) {
      this.box = scroller(this.root);
      if (this.box) this.sizes.observe(this.box);
    }
    // A frame that grows with its content, as in some editors, has no height of its own.
    const page = window === window.top ? innerHeight : Math.max(innerHeight, 640);
    const height = Math.min(page, this.box?.clientHeight ?? page);
    const room = height - MARGIN - (height > 650 ? CODE : 0);
    const apply = () => this.root.style.setProperty("--tw-room", `${Math.max(LEAST, room)}px`);
    requestAnimationFrame(apply); // a change of size inside the observer would be an error
  }
}
