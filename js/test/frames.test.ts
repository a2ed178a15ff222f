import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { Frames } from "../src/frames";
import { patched } from "../src/patches";

test("a patch adds, changes and removes, and keeps what is the same", () => {
  const [a, b, c] = [{ key: "a", x: 1 }, { key: "b", x: 2, why: "no" }, { key: "c" }];
  const old = { items: [a, b, c], gone: 1, can: { undo: false, redo: false } };
  const parts = [[2, 1], { "@": 1, x: [5], why: [] }, [{ key: "d" }], [[7, 8]], [0, 1]];
  const fresh = patched(old, { items: { "#": parts }, gone: [], can: { undo: [true] }, n: [null] });
  assert.deepEqual(fresh, {
    items: [c, { key: "b", x: 5 }, { key: "d" }, [7, 8], a],
    can: { undo: true, redo: false },
    n: null,
  });
  assert.equal((fresh as typeof old).items[0], c);
  assert.equal(b.x, 2);
});

test("a patch is applied once, and only to the frame that it is for", () => {
  const [frames, whole] = [new Frames(), '{"serial":1}'];
  assert.equal(frames.follow(whole, null), true);
  assert.equal(frames.follow(whole, [1, '{"serial":[2]}']), true);
  assert.equal(frames.follow(whole, [1, '{"serial":[2]}']), false);
  assert.equal(frames.isStale, false);
  assert.equal(frames.follow(whole, [3, '{"serial":[4]}']), false);
  assert.deepEqual([frames.current, frames.isStale], [{ serial: 2 }, true]);
  assert.equal(frames.follow('{"serial":5}', [3, '{"serial":[4]}']), true);
  assert.equal(frames.isStale, false);
});

test("a long patch comes deflated", () => {
  const frames = new Frames();
  frames.follow('{"serial":1}', [1, deflateRawSync('{"title":["Гусак"]}').toString("base64")]);
  assert.deepEqual(frames.current, { serial: 1, title: "Гусак" });
});
