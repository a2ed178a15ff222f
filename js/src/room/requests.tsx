// In a room: what someone has asked the table to agree to, and who is not at their seat.

import type { ComponentChildren } from "preact";
import type { Question, Room } from "../protocol/room";
import type { Seat } from "../protocol/table";
import type { TableChannel } from "../transport/table";
import { Button } from "../ui/controls";
import { t } from "../ui/words";

/** The seats, with notes that say which is the viewer's, who is away, and where a bot stands in. */
export function withAbsences(seats: Seat[], room: Room): Seat[] {
  return seats.map((seat, index) => {
    const { who, handed } = room.chairs[index];
    const isAway = room.people.some(({ id, away }) => id === who && away);
    const state = handed ? t("bot") : isAway && t("away");
    return {
      ...seat,
      note: [state, seat.note, who === room.me && t("you")].filter(Boolean).join(", "),
    };
  });
}

interface Props {
  room: Room;
  channel: TableChannel;
}

/** One thing at a time, since a phone has room for no more. */
export function Requests({ room, channel }: Props) {
  const { question, claims, chairs, people, host } = room;
  const seatOf = (id: number) => chairs.findIndex(({ who, handed }) => who === id && !handed);
  const absent = host && people.find(({ id, away }) => away && seatOf(id) >= 0);
  const standIn = absent && (
    <Button onClick={() => channel.send({ type: "hand", seat: seatOf(absent.id), over: true })}>
      {t("Let a bot play")}
    </Button>
  );
  if (claims.length) return <Claims room={room} channel={channel} />;
  if (question)
    return (
      <Vote question={question} channel={channel}>
        {standIn}
      </Vote>
    );
  if (absent) return <Banner words={t("{name} is away.", { name: absent.name })}>{standIn}</Banner>;
  return <Seatless room={room} channel={channel} />;
}

/** Asks the host about the first guest who is waiting on a new device. */
export function Claims({ room, channel }: Props) {
  if (!room.claims.length) return null;
  const { number, name, person } = room.claims[0];
  const settle = (person: number | null) => channel.send({ type: "settle", claim: number, person });
  const words = room.people.some(({ id }) => id === person)
    ? t("Is {name} on a new device? It shows the number {number}.", { name, number })
    : t(
        "A guest whom you removed asks to come back as {name}, with the number {number}. Let them in?",
        { name, number },
      );
  return (
    <Banner key={number} words={words}>
      <Button primary onClick={() => settle(person)}>
        {t("Yes")}
      </Button>
      <Button onClick={() => settle(null)}>{t("No")}</Button>
    </Banner>
  );
}

/** Says that the viewer is not playing. */
function Seatless({ room: { chairs, me, host }, channel }: Props) {
  const seat = chairs.findIndex(({ who }) => who === me);
  if (chairs[seat]?.handed)
    return (
      <Banner words={t("A bot is playing your seat.")}>
        <Button onClick={() => channel.send({ type: "hand", seat, over: false })}>
          {t("Take it back")}
        </Button>
      </Banner>
    );
  if (seat >= 0 || host) return null;
  return (
    <p class="tw-watching" role="status">
      {chairs.some(({ who }) => who === "")
        ? t("You are watching. You can take a bot's seat in the next game.")
        : t("You are watching.")}
    </p>
  );
}

function Vote({
  question: { kind, words, asked, cancel },
  channel,
  children,
}: {
  question: Question;
  children: ComponentChildren;
  channel: TableChannel;
}) {
  const answer = (yes: boolean) => channel.send({ type: "consent", kind, yes });
  return (
    <Banner words={words}>
      {asked && (
        <Button primary onClick={() => answer(true)}>
          {t("Agree")}
        </Button>
      )}
      {(asked || cancel) && (
        <Button onClick={() => answer(false)}>{asked ? t("Refuse") : t("Withdraw")}</Button>
      )}
      {children}
    </Banner>
  );
}

function Banner({ words, children }: { words: string; children: ComponentChildren }) {
  return (
    <div class="tw-question tw-request" role="alert">
      <span>{words}</span>
      {children}
    </div>
  );
}
