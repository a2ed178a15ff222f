import assert from "node:assert/strict";
import { test } from "node:test";
import { Taps } from "../src/table/taps";

const OTHER = false; // it would not repeat the last move
const tap = (time: number, x = 0) => ({ time, x, y: 0, mayBeSecond: true });

function answeredAfter(lag: number): Taps {
  const taps = new Taps();
  taps.admits(tap(0), OTHER);
  taps.moved();
  taps.shown(lag, []);
  return taps;
}

test("on a slow line, a button that has just come under the finger is not pressed", () => {
  assert.equal(answeredAfter(600).admits(tap(700), OTHER), false);
  assert.equal(answeredAfter(600).admits(tap(950), OTHER), true);
  assert.equal(answeredAfter(20).admits(tap(700), OTHER), true);
});

test("a quick tap somewhere else counts", () => {
  assert.equal(answeredAfter(20).admits(tap(100, 60), OTHER), true);
});
