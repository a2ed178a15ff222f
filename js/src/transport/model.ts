import type { LobbyReply } from "../protocol/lobby";

/** Any reply to a table's view. The others' replies share its notice, file and address. */
export type Reply = LobbyReply;

/** The part of anywidget's model that we use. */
export interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: (reply: Reply) => void): void;
  off(event: string, listener: (reply: Reply) => void): void;
}
