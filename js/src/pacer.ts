// Asks Python for each step that no person makes, once the one before has been seen.

import type { Link } from "./link";
import type { Frame } from "./types";

const CATCHING_UP = 200; // milliseconds

export class Pacer {
  /** Run on to the end, for as long as every person is out. */
  isSkipping = false;
  private timer = 0;

  constructor(
    private readonly link: Link,
    private readonly isHeld: () => boolean,
  ) {}

  get isIdle(): boolean {
    return !this.timer;
  }

  /** With `autoplay`, it throws for the people too. */
  schedule(frame: Frame, delay: number, autoplay: boolean): void {
    const throws = autoplay && frame.offers.some(({ move }) => move === "throw");
    this.stop();
    this.isSkipping &&= frame.skip;
    const steps = frame.automatic && !frame.room; // a room paces its bots itself
    if (!(frame.behind || steps || throws || this.isSkipping)) return;
    const go = () => {
      this.timer = 0;
      if (this.isHeld()) return;
      if (frame.behind) this.link.send("sync");
      else if (this.isSkipping) this.link.send("skip");
      else if (steps) this.link.send("step");
      else this.link.send("move", { move: "throw" });
    };
    this.timer = window.setTimeout(go, frame.behind ? CATCHING_UP : this.isSkipping ? 0 : delay);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = 0;
  }
}
