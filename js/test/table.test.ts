import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parsed } from "../src/lobby/memory";
import type { Position } from "../src/protocol/table";
import { ages, type LogEntry } from "../src/table/log";
import { meant } from "../src/table/reach";
import { soundOf } from "../src/table/sound";

const grid = (side: number) => (x: number, y: number) =>
  x < 0 ? undefined : `${Math.floor(x / side)} ${Math.floor(y / side)}`;

test("a finger on a small square is helped to the nearest legal one", () => {
  assert.equal(meant(grid(21), [38, 10], new Set(["0 0", "2 0"])), "2 0");
  assert.equal(meant(grid(21), [24, 10], new Set(["0 0", "2 0"])), "0 0");
  assert.equal(meant(grid(21), [-10, 10], new Set(["0 0"])), "0 0");
});

test("a finger on a legal square, a large one, or far from any, is taken as it is", () => {
  assert.equal(meant(grid(21), [22, 10], new Set(["0 0", "1 0"])), "1 0");
  assert.equal(meant(grid(40), [41, 20], new Set(["0 0"])), "1 0");
  assert.equal(meant(grid(21), [70, 10], new Set(["0 0"])), "3 0");
});

test("a turn is a run of one seat's steps, with those of nobody after it", () => {
  const log = [0, 0, 1, null, 1, 2, null].map((seat, step): LogEntry => [step, [], seat]);
  assert.deepEqual(ages(log), [0, 0, 1, 1, 1, 2, 2]);
});

test("each kind of step has its sound", () => {
  const frame = (more: object) =>
    ({ items: [], seats: [], over: false, ...more }) as unknown as Position;
  const after = (more: object) => soundOf(frame({}), frame(more));
  assert.equal(after({ items: [{ effect: "tumble" }], cards: true }), "dice");
  assert.equal(after({ cards: true }), "card");
  assert.equal(after({}), "piece");
  assert.equal(after({ over: true, seats: [{ won: true }, { bot: true }] }), "win");
  assert.equal(after({ over: true, seats: [{}, { bot: true, won: true }] }), "loss");
});

test("the stored preferences of version 1 are read whole", () => {
  const text = readFileSync("../tests/fixtures/preferences.v1.json", "utf8");
  assert.deepEqual(parsed(text), { speed: "normal", ...JSON.parse(text) });
});

test("damaged preferences give the defaults", () => {
  for (const text of [null, "", "{", "null", "7", '{"names":3,"sound":"yes"}'])
    assert.deepEqual(parsed(text), {
      version: 1,
      sound: false,
      speed: "normal",
      names: [],
      games: {},
    });
});
