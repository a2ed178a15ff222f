import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { unpacked } from "../src/transport/frames";

test("a short frame comes as it is", () => {
  assert.deepEqual(unpacked('{"title":"Goose"}'), { title: "Goose" });
  assert.equal(unpacked("null"), null);
});

test("a long frame comes deflated", () => {
  const deflated = deflateRawSync('{"title":"Гусак"}').toString("base64");
  assert.deepEqual(unpacked(JSON.stringify(deflated)), { title: "Гусак" });
});
