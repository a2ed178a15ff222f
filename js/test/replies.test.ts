import assert from "node:assert/strict";
import { test } from "node:test";
import { timing } from "../src/transport/replies";

test("a hint waits for its frame, and goes with it", () => {
  assert.deepEqual(
    [4, 5, 6].map((shown) => timing({ to: null, revision: 5 }, shown)),
    ["early", "timely", "late"],
  );
});

test("a download or a refusal of a file is never late", () => {
  assert.equal(timing({ to: null, revision: 5, lasting: true }, 9), "timely");
  assert.equal(timing({ to: null }, 9), "timely");
});
