// The entry of every served page: a room, the lobby or a live class, whichever the socket brings.

import { h, setText } from "./dom";
import { ClassPage } from "./live/class_page";
import { visitor } from "./memory";
import { Connection } from "./socket";
import { SocketModel } from "./socket_model";
import table from "./table";
import type { Reply } from "./types";

const keyFor = (path = location.pathname) => `tabletop-widgets/token${path}`;

/** A seat is kept for the browser; a lobby's table and a teacher's page, for one tab. */
function stored(isLasting: boolean, value?: string, key = keyFor()): string {
  try {
    const storage = isLasting ? localStorage : sessionStorage;
    if (value !== undefined) storage.setItem(key, value);
    return storage.getItem(key) ?? "";
  } catch {
    return ""; // storage is switched off
  }
}

/** It leaves the address bar, which a projector shows. */
function teachersToken(): string {
  const token = new URLSearchParams(location.hash.slice(1)).get("teacher") ?? "";
  if (token) stored(false, token);
  if (token) history.replaceState(null, "", location.pathname);
  return token;
}

const url = new URL("socket", location.href).href.replace(/^http/, "ws");
const connection = new Connection(url, teachersToken() || stored(false) || stored(true));
const [main, banner] = [h("main"), h("div", "offline", { role: "alert" })];
const models = new Map<number | null, SocketModel>();
let kind: "table" | "lobby" | "class" | undefined;

function modelOf(block: number | null): SocketModel {
  const post = (message: Record<string, unknown>) => {
    if (message.type === "join") stored(true, connection.token);
    if (block === null && own.frames.current?.room?.phase === "closed") location.assign("../../");
    else connection.send(block === null ? message : { ...message, ...{ block } });
  };
  if (!models.has(block)) models.set(block, new SocketModel(post));
  return models.get(block) as SocketModel;
}

function greet(): void {
  if (kind !== "lobby") return;
  stored(false, connection.token);
  own.send({ type: "hello", revision: 0, visitor: visitor() });
}

function leave(): void {
  stored(true, "");
  location.reload();
}

const own = modelOf(null);
own.on("frame", () => {
  const frame = own.frames.current;
  if (!frame) return;
  if (!kind) {
    kind = "lesson" in frame ? "class" : frame.room ? "table" : "lobby";
    if (kind === "class") new ClassPage(main, own, modelOf, leave, () => connection.end());
    else table.render({ model: own, el: main });
    main.prepend(banner);
    greet();
  }
  if (frame.room?.phase === "closed") connection.end();
  if (frame.room?.title) document.title = frame.room.title;
});

connection.onMessage = (message) => {
  const {
    set,
    reply,
    block = null,
  } = message as { set?: Record<string, unknown>; reply?: Reply; block?: number };
  if (reply?.enter) {
    stored(true, reply.enter.token, keyFor(location.pathname + reply.enter.path));
    location.assign(reply.enter.path);
  } else if (reply) modelOf(block).emit("msg:custom", reply);
  if (set) modelOf(block).take(set);
};
connection.onOpen = greet;
connection.onTrouble = (words) => setText(banner, words);
main.append(banner);
document.body.replaceChildren(main);
addEventListener("online", () => connection.wake());
addEventListener("hashchange", () => teachersToken() && location.reload());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
connection.wake();
