import assert from "node:assert/strict";
import { test } from "node:test";
import { fits, playerCounts } from "../src/lobby/search";
import type { Entry } from "../src/protocol/lobby";
import { speak, t } from "../src/ui/words";

test("a template takes fields and counts nouns", () => {
  assert.equal(t("{n:die/dice} for {name}", { n: 2, name: "{n}$&" }), "2 dice for {n}$&");
  assert.equal(t("{a:trial}, {b:trial}, {c}", { a: 1, b: 1000 }), "1 trial, 1,000 trials, {c}");
});

test("a catalogue replaces a whole template, and English fills its gaps", () => {
  speak({ code: "uk", words: { "Add {n:game}": "{n:гра/гри/ігор} додати" } });
  assert.deepEqual(
    [21, 1005].map((n) => t("Add {n:game}", { n })),
    ["21 гра додати", "1\u00a0005 ігор додати"],
  );
  assert.deepEqual([t("Add {n:game}", { n: 2 }), t("Undo")], ["2 гри додати", "Undo"]);
  speak({});
});

test("numbers of players", () => {
  assert.deepEqual([[1], [2, 3, 4], [4, 6, 8]].map(playerCounts), [
    "1 player",
    "2–4 players",
    "4, 6 or 8 players",
  ]);
});

test("a search ignores case, accents and order, and every filter must fit", () => {
  const entry = {
    id: "liars_poker",
    title: "Liar's Poker",
    booklet: "Покер-брехун",
    summary: "",
    kind: "cards",
    counts: [4, 5],
    minutes: 15,
  } as Entry;
  const asked = (query: object) =>
    fits(entry, { words: "", kind: "", players: "", minutes: "", ...query });
  for (const query of [
    { words: "PÓKER liars" },
    { words: "покер" },
    { players: "5", minutes: "15" },
  ])
    assert.ok(asked(query));
  for (const query of [
    { words: "poker dice" },
    { kind: "dice" },
    { players: "2" },
    { minutes: "10" },
  ])
    assert.ok(!asked(query));
});
