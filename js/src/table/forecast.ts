// Shows a move as soon as it is pressed, from what Python has said that each move would do.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Item } from "../protocol/scene";
import type { Forecast, Position } from "../protocol/table";
import { unpacked } from "../transport/frames";
import type { GameFrame, TableChannel } from "../transport/table";
import { useRedraw } from "../ui/hooks";
import type { Picking } from "./picking";
import { useMatchReplies } from "./replies";

const FEW = 24; // of more moves than this, only those within one press are forecast
const MOST = 200; // in one request

/** The forecasts of this position's moves, by move. It asks for those that may come next. */
export function useForecasts(channel: TableChannel, frame: GameFrame, picking: Picking) {
  const state = useMemo(() => ({ known: new Map<string, Forecast>(), isAsking: false }), [frame]);
  const redraw = useRedraw();
  useMatchReplies(channel, frame, ({ forecasts }) => {
    if (!forecasts) return;
    for (const entry of unpacked<[string, Forecast][]>(forecasts)) state.known.set(...entry);
    state.isAsking = false;
    redraw();
  });
  useLayoutEffect(() => {
    if (state.isAsking || channel.waiting || channel.apology) return;
    const fitting = picking.fitting();
    const near = fitting.filter(({ keys }) => keys.length <= picking.picked.length + 1);
    const moves = [
      ...new Set([...near, ...(fitting.length > FEW ? [] : fitting)].map((o) => o.move)),
    ]
      .filter((move) => move !== "throw" && !state.known.has(move))
      .slice(0, MOST);
    if (!moves.length) return;
    const timer = setTimeout(() => {
      state.isAsking = true;
      channel.post({ type: "foresee", moves });
    });
    return () => clearTimeout(timer);
  });
  return state.known;
}

/** The board's items as a forecast has them. Only those that change have anything to play. */
export function foreseen(shown: Item[], forecast: Forecast): Item[] {
  const replaced = new Set([...forecast.gone, ...forecast.items.map(([, { key }]) => key)]);
  const items = shown
    .filter(({ key }) => !replaced.has(key))
    .flatMap(({ via, effect, ...still }): Item[] => (effect === "pass" ? [] : [still]));
  for (const [index, item] of forecast.items) {
    const art = item.art || (shown.find(({ key }) => key === item.key)?.art ?? "");
    items.splice(index, 0, { ...item, art });
  }
  return items;
}

/** What waits for Python's answer to a move: dice tumble, and what cannot be foreseen is lifted. */
export function awaiting(
  { offers, cards }: Position,
  move: string,
  forecast?: Forecast,
): [keys: string[], manner: "tumble" | "lift"] {
  const pressed = offers.flatMap((offer) => (offer.move === move ? offer.keys : []));
  if (!forecast) return [pressed, move === "throw" && !cards ? "tumble" : "lift"];
  if (forecast.dice.length) return [forecast.dice, "tumble"];
  return [forecast.items.length ? [] : pressed, "lift"];
}
