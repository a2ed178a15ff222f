import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

const stored: Record<string, string> = {};
Object.setPrototypeOf(stored, {
  getItem: (key: string) => stored[key] ?? null,
  setItem: (key: string, text: string) => Object.assign(stored, { [key]: text }),
  removeItem: (key: string) => delete stored[key],
});
Object.assign(globalThis, { localStorage: stored, location: { href: "https://school.test/box/" } });

/** The autosaves of a tab that has just been opened. */
async function openTab() {
  const tab = new (await import("../src/site/autosaves")).Autosaves();
  tab.read();
  return tab;
}

const all = async () => new (await import("../src/site/autosaves")).Autosaves().read();

beforeEach(() => {
  for (const key of Object.keys(stored)) delete stored[key];
});

test("a resumed game leaves one autosave", async () => {
  (await openTab()).write({ "a.json": ["34 steps", 10.25] });
  const tab = await openTab();
  tab.write({ "a.json": null, "b.json": ["34 steps", 20] });
  assert.deepEqual(await all(), { "b.json": ["34 steps", 20] });
});

test("Resume in a tab that was opened earlier keeps the newer game", async () => {
  const playing = await openTab();
  playing.write({ "a.json": ["34 steps", 10] });
  const earlier = await openTab();
  playing.write({ "a.json": ["74 steps", 20] });
  earlier.write({ "a.json": null, "b.json": ["34 steps", 30] });
  assert.deepEqual(await all(), { "a.json": ["74 steps", 20], "b.json": ["34 steps", 30] });
});

test("a dismissed game that is brought back does not replace a newer one", async () => {
  const playing = await openTab();
  playing.write({ "a.json": ["34 steps", 10] });
  const other = await openTab();
  other.write({ "a.json": null, "a.dismissed": ["34 steps", 10] });
  playing.write({ "a.json": ["74 steps", 20] });
  other.write({ "a.dismissed": null, "a.json": ["34 steps", 10] });
  assert.deepEqual(await all(), { "a.json": ["74 steps", 20] });
});

test("a tab learns what other tabs have changed, and only that", async () => {
  const playing = await openTab();
  playing.write({ "a.json": ["a", 10], "b.json": ["b", 10], "c.json": ["c", 10] });
  const other = await openTab();
  playing.write({ "a.json": null, "b.json": ["played on", 20] });
  assert.deepEqual(other.read(), { "a.json": null, "b.json": ["played on", 20] });
  assert.deepEqual([other.read(), playing.read()], [{}, {}]);
});

test("Resume in a browser that is full keeps the game", async (t) => {
  const tab = await openTab();
  tab.write({ "a.json": ["34 steps", 10] });
  t.mock.method(Object.getPrototypeOf(stored), "setItem", () => assert.fail("It is full."));
  assert.equal(tab.write({ "a.json": null, "b.json": ["34 steps", 20] }), false);
  assert.deepEqual(await all(), { "a.json": ["34 steps", 10] });
});

test("two tabs keep each other's records, and the oldest gives way to an unfinished game", async (t) => {
  const [one, other] = [await openTab(), await openTab()];
  one.write({ "records/b.json": ["newer", 20] });
  other.write({ "records/a.json": ["older", 10] });
  t.mock.method(Object.getPrototypeOf(stored), "setItem", (key: string, text: string) => {
    assert.ok(Object.keys(stored).length < 2 && text.length < 20, "It is full.");
    stored[key] = text;
  });
  assert.equal(one.write({ "vast.json": ["more than would ever fit", 30] }), false);
  assert.equal(one.write({ "c.json": ["34 steps", 30] }), true);
  assert.deepEqual(await all(), { "records/b.json": ["newer", 20], "c.json": ["34 steps", 30] });
});
