// What a press on the board or the sheet does: it picks, plays a move, or is refused.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { GameFrame, TableChannel, TableRequest } from "../transport/table";
import { useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";
import type { Board } from "./board";
import { type Hands, type Input, keyOf } from "./input";
import type { Motion } from "./motion";
import { Picking } from "./picking";

function refusal(frame: GameFrame, why?: string): string {
  if (frame.over && !frame.retry) return t("The game is over.");
  if (!frame.offers.length && !frame.pickers.length) return frame.status;
  return why || frame.refusal || `${t("That is not a move now.")} ${frame.status}`;
}

interface Table {
  frame: GameFrame;
  channel: TableChannel;
  board: Board;
  motion: Motion;
  send: (request: TableRequest) => void;
  /** A review has accepted the move that was sent, so it stays on show. */
  isAccepted: boolean;
}

const actorOf = ({ seats }: GameFrame) => seats.findIndex(({ active }) => active);

/** Tell the input which taps would repeat a move, and which may be meant for the frame `before`. */
export function useTaps(input: Input, frame: GameFrame, pending: Sent | null, before?: GameFrame) {
  const last = useRef({ move: "", actor: -1, revision: -1 });
  if (pending)
    last.current = { move: pending.move, actor: actorOf(frame), revision: frame.revision };
  input.repeats = (target) => {
    const [key, { move, actor }] = [keyOf(target), last.current];
    const isSame =
      target.closest("[data-move]")?.getAttribute("data-move") === move ||
      frame.offers.some((offer) => offer.move === move && String(offer.keys) === key);
    return isSame && actor === actorOf(frame);
  };
  // This is read while rendering, which is before the page changes.
  const boxes = useMemo(() => {
    const isOvertaken = frame.room && before && last.current.revision !== before.revision;
    const nodes = isOvertaken ? input.root.querySelectorAll("[data-move], [data-live]") : [];
    return Array.from(nodes, (node) => node.getBoundingClientRect());
  }, [frame.revision]);
  useLayoutEffect(() => input.taps.moved(), [frame.match]);
  useLayoutEffect(() => input.taps.shown(performance.now(), boxes), [boxes]);
}

export interface Sent {
  move: string;
  /** It was dragged, so its piece is in place already. */
  isDropped: boolean;
}

/** The picks to show, the hands that change them, and the move that Python has yet to answer. */
export function useMoves({ frame, channel, board, motion, send, isAccepted }: Table) {
  const picking = useMemo(() => new Picking(frame.offers, frame.picked), [frame.revision]);
  const [shown, show] = useStateUntil(picking.copy(), [frame]);
  const [sent, setSent] = useStateUntil<Sent | null>(null, [frame, channel.answers]);
  const last = useRef<Sent>(null);
  const pending = isAccepted ? last.current : channel.isOverdue ? null : sent;
  const play = (move: string, isDropped = false) => {
    if (pending) return;
    send({ type: frame.retry ? "attempt" : "move", move });
    last.current = { move, isDropped };
    setSent(last.current);
  };
  const pick = (keys: string[]) => {
    picking.picked = keys;
    show(picking.copy());
  };
  const refuse = (key: string) => {
    channel.say(refusal(frame, board.item(key)?.why));
    board.shake(key, motion);
  };
  const press = (key: string, isDropped = false) => {
    if (pending) return;
    const offer = picking.press(key);
    if (offer === null) refuse(key);
    else if (offer) {
      play(offer.move, isDropped);
      picking.picked = frame.picked;
    } else {
      channel.say("");
      pick(picking.picked);
    }
  };
  const drop = (keys: string[]) => {
    const [next, [held]] = [picking.next(), picking.picked];
    const other = keys.find((key) => key !== held);
    const target = keys.find((key) => key !== held && next.has(key));
    if (target !== undefined) press(target, true);
    else if (other !== undefined && !keys.includes(held)) refuse(other);
  };
  const hands: Hands = {
    press,
    drop,
    legal: () => picking.live(),
    canLift: (key) =>
      !pending && frame.offers.some(({ keys, set }) => !set && keys.length > 1 && keys[0] === key),
    lift: (key) => pick([key]),
    clear: () => pick([]),
  };
  // A move's picks show for as long as it is pending.
  useLayoutEffect(() => {
    if (!pending && String(shown.picked) !== String(picking.picked)) pick(picking.picked);
  }, [pending]);
  return { picking: shown, hands, play, pending };
}
