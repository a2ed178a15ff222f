// The widget's entry: it shows the gallery, a game or a room's seats, whichever the frame is.

import { fill, h } from "./dom";
import { Frames, type Patch } from "./frames";
import { Gallery } from "./gallery";
import { GameView } from "./game";
import { inAnyLanguage } from "./language";
import { type Apologies, Link } from "./link";
import { visitor } from "./memory";
import { timing } from "./replies";
import { RoomView } from "./room";
import { Screen } from "./screen";
import { shield } from "./shield";
import type { AnyFrame, Model, Reply } from "./types";
import { t } from "./words";

function apologies(isServed: unknown, hasSocket: unknown): Apologies {
  const silent = t("The server is not answering.");
  if (hasSocket) return { silent, stopped: silent };
  if (isServed)
    return {
      silent: t(
        "The server is not answering. If that lasts, reload this page and press Resume: your game is autosaved.",
      ),
      stopped: t(
        "The server has stopped. Reload this page and press Resume: your game is autosaved.",
      ),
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

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const root = h("div", "root", { tabindex: -1 });
  const isServed = model.get("_served");
  root.toggleAttribute("data-served", Boolean(isServed));
  const link = new Link(
    model,
    root,
    model.get("_site") ? null : apologies(isServed, model.get("_socket")),
  );
  const screen = new Screen(root);
  const game = new GameView(root, link, screen);
  let gallery: Gallery | undefined;
  const room = new RoomView(link, screen);
  let shown: Gallery | GameView | RoomView | undefined;
  let hasToldOrigin = false;
  const early: Reply[] = []; // replies have no order relative to frames
  const frames = new Frames();

  const follow = () => {
    const wasStale = frames.isStale;
    const isNew = frames.follow(String(model.get("_frame")), model.get("_patch") as Patch);
    if (isNew && frames.current) draw(frames.current);
    root.toggleAttribute("data-stale", frames.isStale);
    if (frames.isStale && !wasStale) link.send("sync");
  };

  const draw = (frame: AnyFrame) => {
    link.heard();
    link.revision = frame.revision;
    if (frame.gallery)
      gallery ??= new Gallery(link, screen, JSON.parse(String(model.get("_catalogue"))));
    const view = frame.gallery ? gallery : "items" in frame ? game : room;
    if (view !== game) game.stop();
    if (view !== shown) {
      link.say("");
      fill(root, view?.node);
    }
    shown = view;
    if (frame.gallery) gallery?.draw(frame);
    else if ("items" in frame) game.draw(frame, String(model.get("_backdrop")));
    else room.draw(frame.room);
    // Behind a proxy, Python knows a room's path but not its host.
    if (frame.room?.link && !hasToldOrigin && !isServed) link.post("origin", { origin });
    hasToldOrigin = Boolean(frame.room);
    root.dataset.revision = String(frame.revision);
    early.splice(0).forEach(replied);
  };

  const replied = (reply: Reply) => {
    if (!link.isMine(reply)) return;
    const when = timing(reply, link.revision);
    if (when === "early") return void early.push(reply);
    if (!reply.odds && !reply.review) link.heard();
    if (when === "late") return;
    if (reply.notice) link.say(reply.notice, reply.lasting);
    if (reply.file) link.download(reply.file);
    shown?.replied(reply);
  };

  const settings = () => shown === game && game.settingsChanged();
  const listeners: Record<string, (reply: Reply) => void> = {
    "change:_frame": follow,
    "change:_patch": follow,
    "change:speed": settings,
    "change:timed": settings,
    "change:odds": () => shown === game && game.oddsSwitched(),
    "msg:custom": replied,
    comm_live_update: () => {
      game.stop();
      link.lost();
    },
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  shield(root);
  el.append(root);
  follow();
  if (isServed && !model.get("_socket")) link.send("hello", { visitor: visitor() });
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    game.stop();
    screen.close();
    link.heard();
  };
}

export default { render: inAnyLanguage(render) };
