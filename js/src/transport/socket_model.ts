// The part of anywidget's model that our views use, fed by a socket.

import type { Pace, Room } from "../protocol/room";
import { unpacked } from "./frames";
import type { Model, Reply } from "./model";
import type { AnyFrame } from "./table";

type Listener = (reply: Reply) => void;
type Values = Record<string, unknown>;

function base64(buffer: ArrayBuffer): string {
  return btoa(Array.from(new Uint8Array(buffer), (byte) => String.fromCharCode(byte)).join(""));
}

export class SocketModel implements Model {
  frame: AnyFrame | null = null;
  private readonly values: Values = {
    _frame: "null",
    _served: true,
    _socket: true,
    speed: "normal",
    timed: true,
    odds: false,
  };
  private listeners: [event: string, listener: Listener][] = [];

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
    const { speed, timed } = this.values as Omit<Pace, "type">;
    const request: Pace = { type: "pace", speed, timed };
    if (this.room?.host && (speed !== this.room.speed || timed !== this.room.timed))
      this.send({ ...request, revision: 0 });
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

  emit(event: string, reply: Reply = {}): void {
    for (const [name, listener] of [...this.listeners]) if (name === event) listener(reply);
  }

  /** Take up the values that Python has set. */
  take(values: Values): void {
    if ("_frame" in values) this.frame = unpacked(values._frame);
    this.update(values);
    if (this.room) this.update({ speed: this.room.speed, timed: this.room.timed });
    this.emit("frame");
  }

  /** The room that the viewer has joined, if any. */
  private get room(): Room | undefined {
    const room = this.frame?.room;
    return room && "me" in room ? room : undefined;
  }

  private update(values: Values): void {
    const changed = Object.keys(values).filter((name) => values[name] !== this.values[name]);
    Object.assign(this.values, values);
    for (const name of changed) this.emit(`change:${name}`);
  }
}
