// A table's widget. It shows the gallery, a game or a room's seats, whichever the frame is.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Gallery, useBrowsing } from "../lobby/gallery";
import { visitor } from "../lobby/memory";
import { Records } from "../lobby/records";
import { useCarriedName } from "../room/joining";
import { Claims } from "../room/requests";
import { WaitingRoom } from "../room/room";
import type { Apologies } from "../transport/channel";
import { usePresence, useSession } from "../transport/hooks";
import type { Model } from "../transport/model";
import type { AnyFrame, TableRequest } from "../transport/table";
import { flag } from "../ui/controls";
import { useInView, useScreen } from "../ui/screen";
import { Root } from "../ui/widget";
import { t } from "../ui/words";
import { Game } from "./game";
import { Input } from "./input";

function apologies(model: Model): Apologies | null {
  const silent = t("The server is not answering.");
  if (model.get("_site")) return null;
  if (model.get("_socket")) return { silent, stopped: silent };
  if (model.get("_forgetful"))
    return {
      silent: t(
        "Python is not answering. If a cell is running, wait for it. If one has just failed, press again.",
      ),
      stopped: t("Python has stopped. Run the cells again."),
    };
  if (model.get("_served"))
    return {
      silent: t(
        "The server is not answering. If that lasts, reload this page and press Resume: your game is autosaved.",
      ),
      stopped: t(
        "The server has stopped. Reload this page and press Resume: your game is autosaved.",
      ),
    };
  if (model.get("_reopens"))
    return {
      silent: t(
        "Python is not answering. If a cell is running, wait for it. If the kernel has restarted, run this cell again to reopen the room.",
      ),
      stopped: t("The kernel has stopped, and the room with it. Run this cell again to reopen it."),
    };
  return {
    silent: t(
      "Python is not answering. If a cell is running, wait for it. If the kernel has restarted, run this cell again and press Resume: your game is autosaved.",
    ),
    stopped: t(
      "The kernel has stopped, so this table is no longer live. To go on, run this cell again and press Resume: your game is autosaved.",
    ),
  };
}

export function TableWidget({ model }: { model: Model }) {
  const { frame, channel } = useSession<AnyFrame, TableRequest>(model, apologies(model));
  const root = useRef<HTMLDivElement>(null);
  const screen = useScreen(root);
  const input = useMemo(() => new Input(root), []);
  const browsing = useBrowsing(model);
  const { room } = frame;
  const isServed = model.get("_served");
  const hasLink = Boolean(room && "link" in room && room.link);
  const isPlaying = "items" in frame && !frame.over;
  const showRecords = () => browsing.setRecords({});
  // In a lobby they give way to a past game. In a room they wait only for the next one to start.
  const isFree = room ? "me" in room && room.phase !== "closed" && !isPlaying : "gallery" in frame;
  const view =
    browsing.records && isFree ? (
      <Records
        choice={browsing.records}
        inRoom={Boolean(room)}
        channel={channel}
        onChoose={browsing.setRecords}
      />
    ) : "gallery" in frame ? (
      <Gallery frame={frame} channel={channel} screen={screen} browsing={browsing} />
    ) : "items" in frame ? (
      <Game frame={frame} channel={channel} screen={screen} input={input} onRecords={showRecords} />
    ) : (
      <WaitingRoom frame={frame} channel={channel} screen={screen} onRecords={showRecords} />
    );

  useInView(root, "gallery" in frame ? "gallery" : "items" in frame ? "game" : "seats");
  usePresence(model, Boolean(room?.host && room.phase !== "closed"));
  useCarriedName(frame);
  useLayoutEffect(() => input.watch(), []);
  const hadJoined = useRef(false);
  useLayoutEffect(() => {
    if (hadJoined.current && room?.phase === "joining")
      channel.say(t("Your place has moved to another device."), true);
    hadJoined.current = Boolean(room && "me" in room);
  }, [room?.phase]);
  const isAsked = Boolean(room && "me" in room && (room.question || room.claims.length));
  useLayoutEffect(() => {
    // They must not hide a request, and only a past game leads back to them.
    if (isPlaying || isAsked) browsing.setRecords(null);
  }, [isPlaying, isAsked]);
  useLayoutEffect(() => {
    if (isServed && !model.get("_socket")) channel.send({ type: "hello", visitor: visitor() });
  }, []);
  useLayoutEffect(() => {
    // Behind a proxy, Python knows a room's path but not its host.
    if (hasLink && !isServed) channel.post({ type: "origin", origin });
  }, [hasLink]);

  return (
    <Root
      ref={root}
      revision={frame.revision}
      waiting={channel.waiting}
      data-served={flag(isServed)}
      data-full={flag(screen.isFull)}
      // A game has other uses for Escape, which come first.
      onKeyDown={({ key }) => key === "Escape" && !("items" in frame) && screen.leave()}
    >
      {room && "claims" in room && !("items" in frame) && <Claims room={room} channel={channel} />}
      {view}
    </Root>
  );
}
