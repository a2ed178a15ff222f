// A finger is wider than many squares and cards, so a near miss is helped to a legal target.

import type { Point } from "./svg";

const FINGER = 32; // pixels; a press on something this large is taken as it is
const STEP = 4;
const FARTHEST = 24;

/** The key of the item that shows at a point, if any. */
export type Probe = (x: number, y: number) => string | undefined;

function isLarge(probe: Probe, [x, y]: Point, key: string): boolean {
  const extent = (dx: number, dy: number) => {
    let far = STEP;
    while (far < FINGER + STEP && probe(x + dx * far, y + dy * far) === key) far += STEP;
    return far - STEP / 2;
  };
  return Math.min(extent(1, 0) + extent(-1, 0), extent(0, 1) + extent(0, -1)) >= FINGER;
}

/** What a finger at this point meant: what is under it, or else the nearest that is legal. */
export function meant(probe: Probe, [x, y]: Point, legal: Set<string>): string | undefined {
  const under = probe(x, y);
  if (under !== undefined && (legal.has(under) || isLarge(probe, [x, y], under))) return under;
  for (let radius = STEP; radius <= FARTHEST && legal.size; radius += STEP) {
    for (let turn = 0; turn < 16; turn++) {
      const angle = (turn * Math.PI) / 8;
      const key = probe(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
      if (key !== undefined && legal.has(key)) return key;
    }
  }
  return under;
}
