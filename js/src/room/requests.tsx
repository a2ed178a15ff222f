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

export function Requests({ room, channel }: { room: Room; channel: TableChannel }) {
  const { question, chairs, people, me, host } = room;
  if (question) return <Vote question={question} channel={channel} />;
  const mine = chairs.findIndex(({ who, handed }) => who === me && handed);
  if (mine >= 0)
    return (
      <Banner key="mine" words={t("A bot is playing your seat.")}>
        <Button onClick={() => channel.send({ type: "hand", seat: mine, over: false })}>
          {t("Take it back")}
        </Button>
      </Banner>
    );
  const seatOf = (id: number) => chairs.findIndex(({ who, handed }) => who === id && !handed);
  const absent = people.find(({ id, away }) => away && seatOf(id) >= 0);
  if (!absent || !host) return null;
  return (
    <Banner words={t("{name} is away.", { name: absent.name })}>
      <Button onClick={() => channel.send({ type: "hand", seat: seatOf(absent.id), over: true })}>
        {t("Let a bot play")}
      </Button>
    </Banner>
  );
}

function Vote({
  question: { kind, words, asked, cancel },
  channel,
}: {
  question: Question;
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
