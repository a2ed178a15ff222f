// A room's invitation, seats and guests. The host can change them, and a guest only looks.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { botLevels } from "../lobby/seating";
import type { Attendee, Room } from "../protocol/room";
import { Confirm, type Confirmation } from "../table/confirm";
import type { TableChannel, TableRequest } from "../transport/table";
import { Badge } from "../ui/badge";
import { Button, flag, Select, Switch } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";
import { Invitation } from "./invitation";

interface Props {
  room: Room;
  channel: TableChannel;
}

export function People({ room, channel }: Props) {
  const { link, people, me, host, phase } = room;
  const chairs = phase === "choosing" ? [] : room.chairs;
  const others = people.filter(({ id }) => !chairs.some(({ who }) => who === id));
  const listed = chairs.length ? others.filter(({ id }) => id) : others;
  return (
    <div class="tw-people">
      {link && <Invitation link={link} />}
      <div class="tw-lists">
        <ol class="tw-chairs" aria-label={t("Seats")}>
          {chairs.map((_, seat) => (
            <Chair key={seat} seat={seat} room={room} channel={channel} />
          ))}
        </ol>
        {listed.length > 0 && <b>{chairs.length ? t("Watching") : t("In the room")}</b>}
        <ul class="tw-chairs">
          {listed.map((person) => (
            <li key={person.id} data-me={flag(person.id === me)}>
              <bdi>{person.name}</bdi>
              <Notes notes={[person.id === me && t("you"), person.away && t("away")]} />
              {host && <RemoveButton person={person} channel={channel} />}
            </li>
          ))}
        </ul>
        {host && <HostControls room={room} channel={channel} />}
      </div>
    </div>
  );
}

function Notes({ notes }: { notes: (string | false | undefined)[] }) {
  return <span class="tw-note">{notes.filter(Boolean).join(", ")}</span>;
}

function Chair({ seat, room, channel }: Props & { seat: number }) {
  const { who, name, bot, handed, colour } = room.chairs[seat];
  const person = room.people.find(({ id }) => id === who);
  const names = room.people.map(({ id, name }): [number, string] => [id, name]);
  const isOpen = who === "" && room.phase === "seating";
  const levels: Record<string, string> = botLevels();
  if (!person && !isOpen && name) levels[bot] = `${name} (${levels[bot]})`;
  if (room.phase === "seating")
    levels[""] = isOpen && name ? t("Kept for {name}", { name }) : t("A guest, or else a bot");
  const holder = who === "" && !isOpen ? bot : who;
  const team = room.teams.findIndex((seats) => seats.length > 1 && seats.includes(seat));
  const notes = [
    team >= 0 && t("team {n}", { n: team + 1 }),
    who === room.me && t("you"),
    person?.away && t("away"),
    handed && t("bot"),
  ];
  return (
    <li data-open={flag(isOpen)} data-me={flag(who === room.me)}>
      <Badge seat={seat} colour={colour} />
      {room.host ? (
        <Select<number | string>
          label={t("Who plays seat {number}", { number: seat + 1 })}
          choices={[...names, ...Object.entries(levels)]}
          value={holder}
          onChange={(who) => channel.send({ type: "sit", seat, who })}
        />
      ) : (
        <bdi>{person?.name ?? levels[holder]}</bdi>
      )}
      <Notes notes={notes} />
      {room.host && person && room.phase === "playing" && (
        <Button onClick={() => channel.send({ type: "hand", seat, over: !handed })}>
          {handed ? t("Give it back") : t("Let a bot play")}
        </Button>
      )}
      {room.host && person && <RemoveButton key={person.id} person={person} channel={channel} />}
    </li>
  );
}

interface AskingProps {
  children: string;
  question: string;
  request: TableRequest;
  channel: TableChannel;
  "aria-label"?: string;
}

/** A button for what cannot be undone. */
function AskingButton({ question, request, channel, ...rest }: AskingProps) {
  const [confirmation, confirm] = useState<Confirmation | null>(null);
  const ask = () => confirm({ words: question, act: () => channel.send(request) });
  return (
    <>
      <Button onClick={ask} {...rest} />
      {confirmation && (
        <Confirm confirmation={confirmation} channel={channel} onAnswer={() => confirm(null)} />
      )}
    </>
  );
}

function RemoveButton({
  person: { id, name },
  channel,
}: {
  person: Attendee;
  channel: TableChannel;
}) {
  if (id === 0) return null; // the host
  return (
    <AskingButton
      aria-label={t("Remove {name}", { name })}
      question={t("Remove {name} from the room?", { name })}
      request={{ type: "remove", guest: id }}
      channel={channel}
    >
      {t("Remove")}
    </AskingButton>
  );
}

function HostControls({ room, channel }: Props) {
  const name = useRef<HTMLInputElement>(null);
  const [isLocked, setLocked] = useStateUntil(room.locked, [room]);
  useLayoutEffect(() => {
    // A name that is being typed is left alone.
    if (name.current && !name.current.matches(":focus")) name.current.value = room.people[0].name;
  }, [room]);
  const lock = (locked: boolean) => {
    setLocked(locked);
    channel.send({ type: "lock", locked });
  };
  return (
    <div class="tw-toolbar">
      <label class="tw-switch">
        {t("Your name")}
        <input
          ref={name}
          class="tw-field"
          maxLength={60}
          autocomplete="off"
          onChange={(event) => channel.send({ type: "join", name: event.currentTarget.value })}
        />
      </label>
      <Switch checked={isLocked} onChange={lock}>
        {t("Lock the room")}
      </Switch>
      <AskingButton
        question={t("Close the room for everyone?")}
        request={{ type: "close" }}
        channel={channel}
      >
        {t("Close the room")}
      </AskingButton>
    </div>
  );
}
