// Tells a press that was meant for what is on the page from one meant for what has just gone.

const BOUNCE = 300; // milliseconds, within which a second press is never deliberate
const DOUBLE = 500; // within which it can only repeat the first
const NEAR = 30; // pixels

export interface Tap {
  time: number;
  x: number;
  y: number;
  /** Is it a finger's, or a click that the system counts as a second one? */
  mayBeSecond: boolean;
}

type Box = Pick<DOMRect, "left" | "right" | "top" | "bottom">;

export class Taps {
  private latest?: Tap;
  /** The tap that last changed the game, and when what it did came to the page. */
  private first?: Tap & { answered?: number };
  private overtaken = { time: 0, boxes: [] as Box[] };

  /** Another press has begun, which may be no tap: a key, or a drag. */
  begin(): void {
    this.latest = undefined;
  }

  /** The latest press has changed the game. */
  moved(): void {
    this.first = this.latest && { ...this.latest };
  }

  /** A new position is on the page. Until someone else moved, a tap in `boxes` made a move. */
  shown(time: number, boxes: Box[]): void {
    if (this.first) this.first.answered ??= time;
    this.overtaken = { time, boxes };
  }

  /** Should this tap count? It `repeats` if it would make the same player's last move again. */
  admits(tap: Tap, repeats: boolean): boolean {
    if (this.isLate(tap) || this.isSecond(tap, repeats)) return false;
    this.latest = tap;
    return true;
  }

  private isLate({ time, x, y }: Tap): boolean {
    const holds = (box: Box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
    return time - this.overtaken.time < DOUBLE && this.overtaken.boxes.some(holds);
  }

  private isSecond({ time, x, y, mayBeSecond }: Tap, repeats: boolean): boolean {
    const { first } = this;
    if (!first || !mayBeSecond || Math.hypot(x - first.x, y - first.y) > NEAR) return false;
    if (repeats) return time - first.time < BOUNCE;
    // On a slow line, a button may change under a finger that is already on its way.
    return time - first.time < DOUBLE || time - (first.answered ?? -Infinity) < BOUNCE;
  }
}
