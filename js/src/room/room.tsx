// A room with no game under way: its art, what is happening, and who is here.

import { Evening } from "../lobby/evening";
import { PlayerCount } from "../lobby/seating";
import { Picture } from "../lobby/setup";
import type { Doorway, Room, RoomFrame } from "../protocol/room";
import type { TableChannel } from "../transport/table";
import { Button, flag } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { LanguagePicker } from "../ui/language";
import { Notice, useFreshNotice } from "../ui/notice";
import { FullScreenButton, type Screen } from "../ui/screen";
import { t } from "../ui/words";
import { Joining } from "./joining";
import { People } from "./people";

function status(room: Doorway | Room): string {
  if (room.phase === "joining") return t("You are invited to play.");
  if (room.phase === "removed") return t("The host has removed you from this room.");
  if (room.phase === "closed") return t("This room is closed.");
  if ("people" in room && room.people[0].away) return t("The host is away. Wait for them here.");
  if (room.phase === "choosing") return t("The host is choosing the next game.");
  if (room.host) return t("Players scan the code or open the link. Bots fill the open seats.");
  return "me" in room && room.chairs.some(({ who }) => who === room.me)
    ? t("You have a seat. The host will start the game.")
    : t("You will watch, unless the host gives you a seat.");
}

interface Props {
  frame: RoomFrame;
  channel: TableChannel;
  screen: Screen;
  onRecords: () => void;
}

export function WaitingRoom({
  frame: { room, pictures, summary, claim, evening },
  channel,
  screen,
  onRecords,
}: Props) {
  const party = "chairs" in room && room.phase !== "closed" && room;
  useFreshNotice(channel);
  return (
    <div class="tw-room" data-phase={room.phase} data-host={flag(room.host)}>
      <div class="tw-felt">
        <div class="tw-box-art">
          {pictures.map((picture, n) => (
            <Picture key={n} entry={{ picture }} />
          ))}
        </div>
        <div>
          <strong class="tw-title">{room.title || "Tabletop Widgets"}</strong>
          <p>{summary}</p>
        </div>
      </div>
      <div class="tw-waiting">
        <p class="tw-status" role="status">
          {status(room)}
        </p>
        {room.host && (
          <div class="tw-toolbar">
            {party && <DealControls room={party} channel={channel} />}
            <Button onClick={() => channel.send({ type: "gallery" })}>{t("All games")}</Button>
          </div>
        )}
        <Notice channel={channel} />
        <Evening standings={evening} />
        {party && <People room={party} channel={channel} />}
        {(room.phase === "joining" || room.phase === "removed") && (
          <Joining claim={claim} channel={channel} isRemoved={room.phase === "removed"} />
        )}
        <div class="tw-heading">
          {party && <Button onClick={onRecords}>{t("Records")}</Button>}
          <LanguagePicker model={channel.model} />
          <FullScreenButton screen={screen} />
        </div>
      </div>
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
