// What a press on the board or the sheet does: it picks, plays a move, or is refused.

import { useMemo } from "preact/hooks";
import type { GameFrame, TableChannel } from "../transport/table";
import { useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";
import type { Board } from "./board";
import type { Hands } from "./input";
import type { Motion } from "./motion";
import { Picking } from "./picking";

function refusal(frame: GameFrame, why?: string): string {
  if (frame.over) return t("The game is over.");
  if (!frame.offers.length && !frame.pickers.length) return frame.status;
  return why || frame.refusal || `${t("That is not a move now.")} ${frame.status}`;
}

interface Table {
  frame: GameFrame;
  channel: TableChannel;
  board: Board;
  motion: Motion;
  play: (move: string) => void;
}

/** The picks to show, and the hands that change them. A move's picks show until Python answers. */
export function useMoves({ frame, channel, board, motion, play }: Table): [Picking, Hands] {
  const picking = useMemo(() => new Picking(frame.offers, frame.picked), [frame.revision]);
  const [shown, show] = useStateUntil(picking.copy(), [frame]);
  const pick = (keys: string[]) => {
    picking.picked = keys;
    show(picking.copy());
  };
  const refuse = (key: string) => {
    channel.say(refusal(frame, board.item(key)?.why));
    board.shake(key, motion);
  };
  const press = (key: string) => {
    const offer = picking.press(key);
    if (offer === null) refuse(key);
    else if (offer) {
      play(offer.move);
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
    if (target !== undefined) press(target);
    else if (other !== undefined && !keys.includes(held)) refuse(other);
  };
  const hands: Hands = {
    press,
    drop,
    legal: () => picking.live(),
    canLift: (key) =>
      frame.offers.some(({ keys, set }) => !set && keys.length > 1 && keys[0] === key),
    lift: (key) => pick([key]),
    clear: () => pick([]),
  };
  return [shown, hands];
}
