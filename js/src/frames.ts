// Keeps one view's frame up to date, from whole frames and patches.

import { inflateSync, strFromU8 } from "fflate";
import { patched } from "./patches";
import type { AnyFrame } from "./types";

export type Patch = [serial: number, change: string] | null;

function unpacked(change: string): unknown {
  if (change.startsWith("{")) return JSON.parse(change);
  const bytes = Uint8Array.from(atob(change), (letter) => letter.charCodeAt(0));
  return JSON.parse(strFromU8(inflateSync(bytes)));
}

export class Frames {
  current: AnyFrame | null = null;
  /** A patch has been missed, so only a whole frame will do. */
  isStale = false;
  private whole = "";

  /** Take up the model's two values. Says whether there is something new to draw. */
  follow(whole: string, patch: Patch): boolean {
    const before = this.current;
    if (whole !== this.whole) [this.whole, this.current] = [whole, JSON.parse(whole)];
    const serial = this.current?.serial ?? Infinity;
    if (patch?.[0] === serial) this.current = patched(this.current, unpacked(patch[1])) as AnyFrame;
    this.isStale = Boolean(patch && patch[0] > serial);
    return this.current !== before;
  }
}
