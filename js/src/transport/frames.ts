// Reads a model's `_frame`, which `packed` in `session/wire.py` writes.

import { inflateSync, strFromU8 } from "fflate";

/** The frame that this JSON text holds, either as it is or as a deflated string in base 64. */
export function unpacked<Frame>(text: unknown): Frame {
  const content = JSON.parse(String(text));
  if (typeof content !== "string") return content;
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return JSON.parse(strFromU8(inflateSync(bytes)));
}
