// A WebSocket that reconnects by itself. `server/sockets.py` is the other end.

import { t } from "../ui/words";
import { isAmong, type Kind, type PageMessage, type Transport } from "./transport";

const SILENCE = 12_000; // milliseconds; the server sends a heartbeat every five seconds
const LONGEST_WAIT = 3000;
const PATIENCE = 6; // failures in a row, which take about ten seconds
const MAX_QUEUED = 20;
const REPLACED = 4009;
const HANDED_OVER = 4010; // the token is now someone else's, or nobody's

type Message = { type?: string };

/** These name their position, or change nothing the second time, so they can be sent again. */
const REPEATABLE: Kind[] = ["move", "join"];
/** These are asked again anyway. */
const POLLED: Kind[] = ["foresee", "odds", "review", "race", "sync", "present"];

function trouble(failures: number, code?: number): string {
  if (code === HANDED_OVER) return "";
  if (code === 4013) return t("The server is full. Trying again…");
  if (code === REPLACED) return t("This is open on another page. Reload to play here.");
  if (failures < PATIENCE) return t("Not connected. Trying again…");
  return t("Not connected. The host may have stopped. Wait here, or ask for a new link.");
}

export class Connection implements Transport {
  onTrouble = (_words: string) => {};
  onMessage = (_message: PageMessage) => {};
  private socket?: WebSocket;
  private queue: Message[] = [];
  private last?: Message;
  private timer = 0;
  private failures = 0;
  private heardAt = 0;
  private isEnded = false;

  constructor(
    private readonly url: string,
    public token: string,
  ) {}

  /** A phone that wakes may hold a socket that died long ago. */
  wake(): void {
    if (!this.isOpen || Date.now() - this.heardAt > SILENCE / 2) this.connect();
  }

  end(): void {
    this.isEnded = true;
    this.drop();
  }

  send(message: Message): void {
    if (isAmong(message, ...REPEATABLE)) this.last = message;
    if (this.isOpen) this.socket?.send(JSON.stringify(message));
    else if (!isAmong(message, ...POLLED, ...REPEATABLE))
      this.queue = [...this.queue, message].slice(0, MAX_QUEUED);
  }

  private get isOpen(): boolean {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  private drop(): void {
    clearTimeout(this.timer);
    if (this.socket) this.socket.onclose = this.socket.onmessage = this.socket.onopen = null;
    this.socket?.close();
    this.socket = undefined;
  }

  private connect(): void {
    this.drop();
    if (this.isEnded) return;
    this.socket = new WebSocket(this.url, ["tabletop", this.token].filter(Boolean));
    this.socket.onclose = ({ code }) => this.lost(code);
    this.socket.onmessage = ({ data }) => this.heard(JSON.parse(data));
    this.listen();
  }

  private listen(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lost(), SILENCE);
  }

  private heard(message: PageMessage & { token?: string }): void {
    this.heardAt = Date.now();
    this.listen();
    if (message.token) [this.token, this.failures] = [message.token, 0];
    // A browser that is signed out later must not join again by itself.
    if (message.set && this.last && isAmong(this.last, "join")) this.last = undefined;
    this.onMessage(message);
    if (message.token) {
      this.onTrouble("");
      for (const each of [this.last, ...this.queue.splice(0)]) if (each) this.send(each);
    }
  }

  private lost(code?: number): void {
    this.drop();
    this.onTrouble(trouble(this.failures, code));
    if (code === REPLACED) this.isEnded = true;
    this.timer = setTimeout(
      () => this.connect(),
      Math.min(LONGEST_WAIT, 200 * 2 ** this.failures++),
    );
  }
}
