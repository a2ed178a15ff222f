// Tells a guest that the table is waiting for them, even if they are looking elsewhere.

import { useLayoutEffect } from "preact/hooks";
import { play } from "../table/sound";
import type { AnyFrame, GameFrame } from "../transport/table";
import { t } from "../ui/words";

export function isMyTurn({ room, seats, over }: GameFrame): boolean {
  const seat = room?.chairs.findIndex(({ who, handed }) => who === room.me && !handed) ?? -1;
  return !over && seat >= 0 && seats[seat].active;
}

/** What a room's browser tab says. It is empty outside a room. */
export function tabTitle(frame: AnyFrame): string {
  if (!frame.room) return "";
  const title = frame.room.title || "Tabletop Widgets";
  if (!("items" in frame)) return title;
  if (frame.room.question?.asked) return frame.room.question.words;
  return isMyTurn(frame) ? t("Your turn! {game}", { game: title }) : title;
}

/** Buzz when the viewer is wanted. Out of sight, chime too, if sound is on. */
export function useTurnSignal(frame: GameFrame, hasSound: boolean): void {
  const isWanted = isMyTurn(frame) || Boolean(frame.room?.question?.asked);
  useLayoutEffect(() => {
    if (!isWanted || !navigator.userActivation?.hasBeenActive) return;
    navigator.vibrate?.(60);
    if (hasSound && document.hidden) play("turn");
  }, [isWanted]);
}
