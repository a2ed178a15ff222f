// Who plays, and at the end, their scores.

import type { Position } from "../protocol/table";
import { withAbsences } from "../room/requests";
import type { GameFrame } from "../transport/table";
import { Badge } from "../ui/badge";
import { flag } from "../ui/controls";
import { t } from "../ui/words";
import { useReveal } from "./reveal";

const MOST_ACROSS = 4; // on a phone

export function Seats({ frame }: { frame: GameFrame }) {
  const seats = frame.room ? withAbsences(frame.seats, frame.room) : frame.seats;
  const box = useReveal<HTMLOListElement>(
    "[aria-current]",
    seats.length > 2,
    JSON.stringify(seats),
  );
  const across = Math.ceil(seats.length / Math.ceil(seats.length / MOST_ACROSS));
  return (
    <ol
      ref={box}
      class="tw-seats"
      style={{ "--tw-across": across }}
      aria-label={t("Players")}
      tabIndex={0}
    >
      {seats.map(({ name, colour, active, won, note }, seat) => {
        const notes = [won && t("winner"), note].filter(Boolean).join(", ");
        return (
          <li key={seat} class="tw-seat" aria-current={active || undefined} data-won={flag(won)}>
            <Badge seat={seat} colour={colour} />
            <bdi class="tw-name">{name}</bdi>
            <span class="tw-note">{notes}</span>
          </li>
        );
      })}
    </ol>
  );
}

export function Standings({ frame: { scores, seats } }: { frame: Position }) {
  return (
    <ol class="tw-standings" aria-label={t("Final scores")} tabIndex={0}>
      {scores.map(([seat, score]) => (
        <li key={seat} data-won={flag(seats[seat].won)}>
          <Badge seat={seat} colour={seats[seat].colour} />
          <bdi class="tw-name">{seats[seat].name}</bdi>
          <b>{score}</b>
        </li>
      ))}
    </ol>
  );
}
