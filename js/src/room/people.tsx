// A room's invitation, seats and guests. The host can change them, and a guest only looks.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { botLevels } from "../lobby/seating";
import type { Attendee, Room } from "../protocol/room";
import type { TableChannel } from "../transport/table";
import { Badge } from "../ui/badge";
import { Button, Select, Switch } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";
import { Invitation } from "./invitation";

interface Props {
  room: Room;
  channel: TableChannel;
}

export function People({ room, channel }: Props) {
  const { link, chairs, people, host } = room;
  const watching = people.filter(({ id }) => id && !chairs.some(({ who }) => who === id));
  return (
    <div class="tw-people">
      {link && <Invitation link={link} />}
      <div class="tw-lists">
        <ol class="tw-chairs" aria-label={t("Seats")}>
          {chairs.map((_, seat) => (
            <Chair key={seat} seat={seat} room={room} channel={channel} />
          ))}
        </ol>
        {watching.length > 0 && <b>{t("Watching")}</b>}
        <ul class="tw-chairs">
          {watching.map((person) => (
            <li key={person.id}>
              <bdi>{person.name}</bdi>
              <span class="tw-note">{person.away && t("away")}</span>
              {host && <RemoveButton person={person} channel={channel} />}
            </li>
          ))}
        </ul>
        {host && <HostControls room={room} channel={channel} />}
      </div>
    </div>
  );
}

function Chair({ seat, room, channel }: Props & { seat: number }) {
  const { who, handed, colour } = room.chairs[seat];
  const person = room.people.find(({ id }) => id === who);
  const names = room.people.map(({ id, name }): [number, string] => [id, name]);
  const levels: Record<string, string> = { "": t("Open seat"), ...botLevels() };
  const team = room.teams.findIndex((seats) => seats.length > 1 && seats.includes(seat));
  const notes = [
    team >= 0 && t("team {n}", { n: team + 1 }),
    person?.id === room.me && t("you"),
    person?.away && t("away"),
    handed && t("bot"),
  ];
  return (
    <li>
      <Badge seat={seat} colour={colour} />
      {room.host ? (
        <Select<number | string>
          label={t("Who plays seat {number}", { number: seat + 1 })}
          choices={[...names, ...Object.entries(levels)]}
          value={who}
          onChange={(who) => channel.send({ type: "sit", seat, who })}
        />
      ) : (
        <bdi>{person?.name ?? levels[who]}</bdi>
      )}
      <span class="tw-note">{notes.filter(Boolean).join(", ")}</span>
      {room.host && person && room.phase === "playing" && (
        <Button onClick={() => channel.send({ type: "hand", seat, over: !handed })}>
          {handed ? t("Give it back") : t("Let a bot play")}
        </Button>
      )}
      {room.host && person && <RemoveButton key={person.id} person={person} channel={channel} />}
    </li>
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
    <Button
      aria-label={t("Remove {name}", { name })}
      onClick={() => channel.send({ type: "remove", guest: id })}
    >
      {t("Remove")}
    </Button>
  );
}

function HostControls({ room, channel }: Props) {
  const name = useRef<HTMLInputElement>(null);
  const [isLocked, setLocked] = useStateUntil(room.locked, [room]);
  const [isSure, setSure] = useState(false);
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
      <Button
        onClick={() => (isSure ? channel.send({ type: "close" }) : setSure(true))}
        onBlur={() => setSure(false)}
      >
        {isSure ? t("Press again to close it") : t("Close the room")}
      </Button>
    </div>
  );
}
