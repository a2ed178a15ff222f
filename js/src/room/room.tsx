// A room before the deal: the form to join it, and the seats as they fill.

import { useState } from "preact/hooks";
import { recall, remember } from "../lobby/memory";
import { PlayerCount } from "../lobby/seating";
import type { Doorway, Room } from "../protocol/room";
import type { TableChannel } from "../transport/table";
import { Button } from "../ui/controls";
import { useAutofocus, useStateUntil } from "../ui/hooks";
import { LanguagePicker } from "../ui/language";
import { Notice, useFreshNotice } from "../ui/notice";
import { FullScreenButton, type Screen } from "../ui/screen";
import { t } from "../ui/words";
import { People } from "./people";

function status(room: Doorway | Room): string {
  if (room.phase === "joining") return t("You are invited to play.");
  if (room.phase === "removed") return t("The host has removed you from this room.");
  if (room.phase === "closed") return t("This room is closed.");
  if (room.phase === "choosing") return t("The host is choosing the next game.");
  if (room.host) return t("Players scan the code or open the link. Bots fill the open seats.");
  return "me" in room && room.chairs.some(({ who }) => who === room.me)
    ? t("You have a seat. The host will start the game.")
    : t("You will watch, unless the host gives you a seat.");
}

interface Props {
  room: Doorway | Room;
  channel: TableChannel;
  screen: Screen;
}

export function WaitingRoom({ room, channel, screen }: Props) {
  const isSeating = room.phase === "seating" && "chairs" in room;
  useFreshNotice(channel);
  return (
    <div class="tw-room">
      <div class="tw-heading">
        <strong class="tw-title">{room.title || "Tabletop Widgets"}</strong>
        <LanguagePicker model={channel.model} />
        <FullScreenButton screen={screen} />
      </div>
      <p class="tw-status" role="status">
        {status(room)}
      </p>
      {room.host && (
        <div class="tw-toolbar">
          {isSeating && <DealControls room={room} channel={channel} />}
          <Button onClick={() => channel.send({ type: "gallery" })}>{t("All games")}</Button>
        </div>
      )}
      <Notice channel={channel} />
      {isSeating && <People room={room} channel={channel} />}
      {room.phase === "joining" && <JoinForm channel={channel} />}
    </div>
  );
}

function DealControls({ room, channel }: { room: Room; channel: TableChannel }) {
  const [count, setCount] = useStateUntil(room.chairs.length, [room]);
  const resize = (players: number) => {
    setCount(players);
    channel.send({ type: "size", players });
  };
  return (
    <>
      <Button primary class="tw-start" onClick={() => channel.send({ type: "deal" })}>
        {t("Start")}
      </Button>
      {room.counts.length > 1 && (
        <PlayerCount counts={room.counts} value={count} onChange={resize} />
      )}
    </>
  );
}

function JoinForm({ channel }: { channel: TableChannel }) {
  const [name, setName] = useState(() => recall().names[0] ?? "");
  const field = useAutofocus<HTMLInputElement>();
  const join = (event: Event) => {
    event.preventDefault();
    remember({ names: [name, ...recall().names.slice(1)] });
    channel.say("");
    channel.send({ type: "join", name });
  };
  return (
    <form class="tw-join" onSubmit={join}>
      <label>
        {t("Name")}
        <input
          ref={field}
          class="tw-field"
          maxLength={60}
          autocomplete="nickname"
          value={name}
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </label>
      <Button type="submit" primary>
        {t("Join")}
      </Button>
    </form>
  );
}
