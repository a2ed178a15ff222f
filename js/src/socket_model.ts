// The part of anywidget's model that our views use, fed by a socket.

import { Frames, type Patch } from "./frames";
import type { Model, Reply } from "./types";

type Listener = (reply: Reply) => void;
type Values = Record<string, unknown>;

function base64(buffer: ArrayBuffer): string {
  return btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
}

export class SocketModel implements Model {
  readonly frames = new Frames();
  private readonly values: Values = {
    _frame: "null",
    _served: true,
    _socket: true,
    speed: "normal",
    timed: true,
    odds: false,
  };
  private listeners: [event: string, listener: Listener][] = [];
  private whole = "null";

  constructor(
    private readonly post: (message: Values) => void,
    private readonly shared: Values = {},
  ) {}

  get(name: string): unknown {
    return name in this.values ? this.values[name] : this.shared[name];
  }

  set(name: string, value: unknown): void {
    this.update({ [name]: value });
  }

  save_changes(): void {
    const [{ speed, timed }, room] = [this.values, this.frames.current?.room];
    if (room?.host && (speed !== room.speed || timed !== room.timed))
      this.send({ type: "pace", revision: 0, speed, timed });
  }

  send(message: Values, _?: undefined, buffers?: ArrayBuffer[]): void {
    this.post(buffers ? { ...message, buffers: buffers.map(base64) } : message);
  }

  on(event: string, listener: Listener): void {
    this.listeners.push([event, listener]);
  }

  off(event: string, listener: Listener): void {
    this.listeners = this.listeners.filter(([e, l]) => e !== event || l !== listener);
  }

  emit(event: string, reply: Reply = { to: null }): void {
    for (const [name, listener] of [...this.listeners]) if (name === event) listener(reply);
  }

  /** A table applies patches itself, to draw only what has changed. The others get whole frames. */
  take(values: Values): void {
    this.whole = String(values._frame ?? this.whole);
    this.frames.follow(this.whole, values._patch as Patch);
    const frame = this.frames.current;
    const isBlock = frame && "kind" in frame && "changes" in frame; // a block counts its own
    this.update(isBlock ? { _frame: JSON.stringify({ ...frame, serial: frame.changes }) } : values);
    if (frame?.room?.speed) this.update({ speed: frame.room.speed, timed: frame.room.timed });
    this.emit("frame");
  }

  private update(values: Values): void {
    const changed = Object.keys(values).filter((name) => values[name] !== this.values[name]);
    Object.assign(this.values, values);
    for (const name of changed) this.emit(`change:${name}`);
  }
}
