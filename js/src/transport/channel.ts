// One view's line to Python. It stamps requests, sorts replies, and notices when nothing answers.

import { t } from "../ui/words";
import { chooseFiles, download } from "./files";
import type { Model, Reply } from "./model";
import { isBackground, timing } from "./replies";

const LONGEST_SILENCE = 5000; // milliseconds
const TRIPS_KEPT = 8;

/** What to say when Python is slow, and when it has gone. */
export interface Apologies {
  silent: string;
  stopped: string;
}

export class Channel<Request> {
  /** True from sending a request until the next word from Python. */
  waiting = false;
  /** True once that word is so late that it may never come. */
  isOverdue = false;
  /** Counts the words from Python that have ended a wait. */
  answers = 0;
  /** A lasting notice is about more than the position, so a bot's move leaves it true. */
  notice = { words: "", lasting: false };
  /** It stands in place of the notice, whatever is pressed, until Python is heard again. */
  apology = "";
  readonly listeners = new Set<(reply: Reply) => void>();
  beforeSend = () => {};
  private readonly id = Math.random().toString(36).slice(2);
  private readonly early: Reply[] = [];
  private revision = 0;
  private watchdog = 0;
  private sentAt = 0;
  private trips: number[] = [];

  constructor(
    readonly model: Model,
    /** A site has none, since its page tells of loading and of faults itself. */
    private readonly apologies: Apologies | null,
    private readonly onChange: () => void,
  ) {}

  /** The line's round trip in milliseconds: the quickest of late, since the others include work. */
  get lag(): number {
    return this.trips.length ? Math.min(...this.trips) : 0;
  }

  /** Send a request, and wait for a frame or a reply. */
  send(request: Request, buffers?: ArrayBuffer[]): void {
    this.beforeSend();
    if (!this.waiting) {
      this.watchdog = window.setTimeout(() => this.apologise("silent"), LONGEST_SILENCE);
      [this.waiting, this.sentAt] = [true, performance.now()];
      this.onChange();
    }
    this.post(request, buffers);
  }

  /** Send a request, and wait for nothing. */
  post(request: Request, buffers?: ArrayBuffer[]): void {
    try {
      this.model.send({ ...request, revision: this.revision, from: this.id }, undefined, buffers);
    } catch {
      this.apologise("stopped");
    }
  }

  /** Ask for files of at most `limit` bytes, and send each beside a request. */
  async upload(request: (name: string) => Request, limit: number, multiple = false): Promise<void> {
    const files = await chooseFiles(multiple);
    const large = files.filter(({ size }) => size > limit).map(({ name }) => `“${name}”`);
    const fields = { files: large.join(", "), limit: limit / 1e6 };
    this.say(large.length ? t("Too large: {files}. The limit is {limit} MB.", fields) : "", true);
    for (const file of files.filter(({ size }) => size <= limit))
      this.send(request(file.name), [await file.arrayBuffer()]);
  }

  /** Set the notice, or with "", clear it. */
  say(words: string, lasting = false): void {
    if (!words && !this.notice.words) return;
    this.notice = { words, lasting };
    this.onChange();
  }

  apologise(kind: keyof Apologies): void {
    clearTimeout(this.watchdog);
    this.isOverdue = true;
    this.apology = this.apologies?.[kind] ?? "";
    this.say("");
    this.onChange();
  }

  /** Stop waiting, since Python has answered. */
  heard(): void {
    clearTimeout(this.watchdog);
    if (this.waiting || this.apology) this.onChange();
    if (this.waiting) {
      this.trips = [performance.now() - this.sentAt, ...this.trips].slice(0, TRIPS_KEPT);
      this.answers++;
    }
    this.waiting = this.isOverdue = false;
    this.apology = "";
  }

  /** Record the revision that is on the page, and take the replies that came before it. */
  shown(revision: number): void {
    this.revision = revision;
    for (const reply of this.early.splice(0)) this.receive(reply);
  }

  /** Show a reply's notice, save its file, and pass it to the listeners. */
  receive(reply: Reply): void {
    if (reply.to !== this.id && reply.to !== "all") return;
    const queued = t("The server is busy. Your press is in the queue…");
    if (reply.queued) {
      this.heard();
      this.say(queued, true);
      return;
    }
    if (this.notice.words === queued && !isBackground(reply)) this.say("");
    const when = timing(reply, this.revision);
    if (when === "early") {
      this.early.push(reply);
      return;
    }
    if (!isBackground(reply)) this.heard();
    if (when === "late") return;
    if (reply.notice) this.say(reply.notice, reply.lasting);
    if (reply.file) download(reply.file);
    for (const listener of [...this.listeners]) listener(reply);
  }
}
