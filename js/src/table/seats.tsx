// Who plays, and at the end, their scores.

import type { Position } from "../protocol/table";
import { withAbsences } from "../room/requests";
import type { GameFrame } from "../transport/table";
import { Badge } from "../ui/badge";
import { flag } from "../ui/controls";
import { t } from "../ui/words";
import { useReveal } from "./reveal";

export function Seats({ frame }: { frame: GameFrame }) {
  const seats = frame.room ? withAbsences(frame.seats, frame.room) : frame.seats;
  const box = useReveal<HTMLOListElement>(
    "[aria-current]",
    seats.length > 4,
    JSON.stringify(seats),
  );
  return (
    <ol ref={box} class="tw-seats" aria-label={t("Players")} tabIndex={0}>
      {seats.map(({ name, colour, active, won, note }, seat) => {
        const notes = [won && t("winner"), note].filter(Boolean).join(", ");
        return (
          <li key={seat} class="tw-seat" aria-current={active || undefined} data-won={flag(won)}>
            <Badge seat={seat} colour={colour} />
            <bdi class="tw-name">{name}</bdi>
            <span class="tw-note" title={notes}>
              {notes}
            </span>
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
