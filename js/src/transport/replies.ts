// Replies have no order relative to frames, so each says which revision it is about.

import type { Reply } from "./model";

/** Is it the answer to work that goes on in the background, for which no press waits? */
export const isBackground = ({ odds, review, forecasts, advice }: Reply) =>
  Boolean(odds || review || forecasts) || advice !== undefined;

/** An early reply waits for its frame. A late one is dropped, unless it is lasting. */
export function timing(reply: Reply, shown: number): "early" | "timely" | "late" {
  const { revision = shown } = reply;
  if (revision > shown) return "early";
  return revision < shown && !reply.lasting ? "late" : "timely";
}
