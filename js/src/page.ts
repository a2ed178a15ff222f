// The entry of a guest's page and of the served lobby: the widget, on a model that a socket feeds.

import { h, setText } from "./dom";
import { Frames, type Patch } from "./frames";
import { visitor } from "./memory";
import { Connection } from "./socket";
import widget from "./table";
import type { Model, Reply } from "./types";

const isRoom = location.pathname.includes("/room/");
const tokenKey = (path: string) => `tabletop-widgets/token${path}`;

/** A seat is kept for the browser, and a lobby's table for one tab. Storage may be switched off. */
function stored(key: string, value?: string, isLasting = isRoom): string {
  try {
    const storage = isLasting ? localStorage : sessionStorage;
    if (value) storage.setItem(key, value);
    return storage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

function base64(buffer: ArrayBuffer): string {
  return btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
}

class SocketModel implements Model {
  private readonly values: Record<string, unknown> = {
    _frame: "null",
    _served: true,
    _socket: true,
    speed: "normal",
    timed: true,
    odds: false,
  };
  private readonly listeners = new Map<string, (reply: Reply) => void>();
  private readonly frames = new Frames();

  constructor(private readonly connection: Connection) {
    connection.onMessage = (message) => this.take(message);
    connection.onOpen = () => {
      if (!isRoom) stored(tokenKey(location.pathname), connection.token);
      if (!isRoom) this.send({ type: "hello", revision: 0, visitor: visitor() });
    };
  }

  get(name: string): unknown {
    return this.values[name];
  }

  set(name: string, value: unknown): void {
    this.update({ [name]: value });
  }

  save_changes(): void {
    const [{ speed, timed }, room] = [this.values, this.frames.current?.room];
    if (room?.host && (speed !== room.speed || timed !== room.timed))
      this.send({ type: "pace", revision: 0, speed, timed });
  }

  send(message: Record<string, unknown>, _?: undefined, buffers?: ArrayBuffer[]): void {
    if (message.type === "join") stored(tokenKey(location.pathname), this.connection.token);
    if (this.frames.current?.room?.phase === "closed") location.assign("../../");
    else
      this.connection.send(buffers ? { ...message, ...{ buffers: buffers.map(base64) } } : message);
  }

  on(event: string, listener: (reply: Reply) => void): void {
    this.listeners.set(event, listener);
  }

  off(event: string): void {
    this.listeners.delete(event);
  }

  private update(values: Record<string, unknown>): void {
    const changed = Object.keys(values).filter((name) => values[name] !== this.values[name]);
    Object.assign(this.values, values);
    for (const name of changed) this.listeners.get(`change:${name}`)?.({ to: null });
  }

  private take({ set, reply }: { set?: Record<string, unknown>; reply?: Reply }): void {
    if (reply?.enter) {
      stored(tokenKey(location.pathname + reply.enter.path), reply.enter.token, true);
      location.assign(reply.enter.path);
    } else if (reply) this.listeners.get("msg:custom")?.(reply);
    if (!set) return;
    this.frames.follow(String(set._frame ?? this.values._frame), set._patch as Patch);
    this.update(set);
    const room = this.frames.current?.room;
    if (room?.speed) this.update({ speed: room.speed, timed: room.timed });
    if (room?.phase === "closed") this.connection.end();
    document.title = room?.title || "Tabletop Widgets";
  }
}

const url = new URL("socket", location.href).href.replace(/^http/, "ws");
const connection = new Connection(url, stored(tokenKey(location.pathname)));
const banner = h("div", "offline", { role: "alert" });
const main = h("main");
document.body.replaceChildren(main);
widget.render({ model: new SocketModel(connection), el: main });
main.prepend(banner);
connection.onTrouble = (words) => setText(banner, words);
addEventListener("online", () => connection.wake());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
connection.wake();
