import assert from "node:assert/strict";
import { test } from "node:test";
import { Picking } from "../src/table/picking";

const offer = (move: string, keys: string, more = {}) => ({
  move,
  keys: [...keys],
  label: move,
  ...more,
});
const pressed = (picking: Picking, keys: string) =>
  [...keys].map((key) => picking.press(key)).at(-1);

test("one press plays the only move on its key, and a stray press plays none", () => {
  const picking = new Picking([offer("a", "a"), offer("b", "b")]);
  assert.equal(picking.press("z"), null);
  assert.equal(picking.press("a")?.move, "a");
});

test("a route is pressed in order, and its start again lets go", () => {
  const picking = new Picking([offer("a-b", "ab"), offer("a-c", "ac"), offer("d-c", "dc")]);
  assert.equal(picking.press("b"), null);
  assert.equal(picking.press("a"), undefined);
  assert.deepEqual([...picking.next()], ["b", "c"]);
  picking.press("a");
  assert.deepEqual(picking.picked, []);
  assert.equal(pressed(picking, "adc")?.move, "d-c");
});

test("the end of a route, pressed again, stops there", () => {
  const hops = [offer("short", "ab"), offer("long", "abc")];
  assert.equal(pressed(new Picking(hops), "ab"), undefined);
  assert.equal(pressed(new Picking(hops), "abb")?.move, "short");
  assert.equal(pressed(new Picking(hops), "abc")?.move, "long");
});

test("a set is picked in any order, and waits for its button", () => {
  const picking = new Picking([
    offer("ab", "ab", { set: true }),
    offer("bc", "bc", { set: true }),
    offer("pass", ""),
  ]);
  const ready = () => picking.ready().map(({ move }) => move);
  assert.equal(pressed(picking, "ba"), undefined);
  assert.deepEqual(ready(), ["ab", "pass"]);
  pressed(picking, "bbc"); // one too many lets go of the oldest
  assert.deepEqual(ready(), ["bc", "pass"]);
});

test("a move that must be confirmed is never played by a press", () => {
  const picking = new Picking([offer("a", "a", { confirm: true })]);
  assert.equal(picking.press("a"), undefined);
  assert.equal(picking.ready().length, 1);
});
