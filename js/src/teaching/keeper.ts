// Keeps a student's work in their own browser, and hands it back to a session that lacks it.

import type { BlockFrame, ExperimentFrame, Request, Run } from "../protocol/blocks";
import type { Channel } from "../transport/channel";
import { browserStore } from "../transport/store";

const FIRST_RETRY = 2000; // milliseconds
const MAX_BACKUPS = 200; // each is one student's, in one class

/** Servers on a hub share an address, and each is another student's. */
function place(key: string): string {
  return `tabletop-widgets${location.pathname.match(/^.*?\/user\/[^/]+/)?.[0] ?? ""}/${key}`;
}

/** The id and name in this student's other tallies, so that they have one alias in all. */
export function student(): Run["student"] {
  try {
    return JSON.parse(browserStore.read(place("student")) ?? "null");
  } catch {
    return null;
  }
}

export function rememberStudent(frame: ExperimentFrame, before?: ExperimentFrame): void {
  const { student: id, name } = frame;
  const hasChanged = before?.student && (before.student !== id || before.name !== name);
  if (id && (hasChanged || !student()))
    browserStore.update(place("student"), () => JSON.stringify({ id, name }));
}

/** Where a site keeps the section of this lesson that the student is at. */
export const sectionKey = (path = location.pathname) => place(`section${path}`);

export function forgetStudent(): void {
  for (const key of [place("student"), ...browserStore.keys(sectionKey("/"))])
    browserStore.update(key, () => null);
}

function serialOf(record: string | null): number {
  return Number(record?.match(/"serial": ?(\d+)/)?.[1] ?? 0);
}

/** Drops the oldest backups, so that a tablet never fills. A scope begins with its class's date. */
function pruneBackups(): void {
  const prefix = place("backup/");
  const scopeOf = (key: string) => key.slice(prefix.length).split("/", 2).join("/");
  const keys = browserStore.keys(prefix);
  const old = new Set([...new Set(keys.map(scopeOf))].sort().slice(0, -MAX_BACKUPS));
  for (const key of keys) if (old.has(scopeOf(key))) browserStore.update(key, () => null);
}

/** Keeps one block's record. */
export class Keeper {
  private readonly unwatch = browserStore.watch(() => this.offer());
  private frame?: BlockFrame;
  /** The last offer, as JSON. */
  private offered = "";
  /** It runs until the session replies to that offer. */
  private retry = 0;
  private isRefused = false;
  private hasNewWork = false;

  /**
   * In a live class, `scope` is one student in one class, whose copy is a backup and goes nowhere
   * else; or null for the teacher.
   */
  constructor(
    private readonly scope: string | null | undefined,
    private readonly channel: Channel<Request>,
  ) {
    if (scope) pruneBackups();
    channel.listeners.add(({ failed }) => {
      if (!this.retry) return;
      this.settle();
      this.isRefused = Boolean(failed);
      if (failed && this.frame) this.keep(this.frame);
    });
    // A press must add to the stored work, even if this tab has slept or its offer was dropped.
    channel.beforeSend = () => this.offer(this.retry > 0);
  }

  stop(): void {
    this.unwatch();
    this.settle();
  }

  /** Stores a frame's record, or hands back a newer one. False if the browser will not keep it. */
  keep(frame: BlockFrame): boolean {
    if (this.scope === null || (this.scope && frame.key.startsWith("pool/"))) return true;
    this.hasNewWork ||= frame.serial > (this.frame ?? frame).serial;
    this.frame = frame;
    if (this.offer() || !frame.serial) return true;
    // What the session refused to take back stays, until there is new work to put in its place.
    return browserStore.update(this.place(frame), (stored) => {
      if (serialOf(stored) > frame.serial && !(this.isRefused && this.hasNewWork)) return stored;
      this.hasNewWork = false;
      return frame.record;
    });
  }

  private place({ key }: BlockFrame): string {
    return place(this.scope ? `backup/${this.scope}/${key}` : key);
  }

  /** The request that hands back stored work which the session may lack. */
  private newer(frame: BlockFrame): Request | null {
    if (frame.key) {
      const record = browserStore.read(this.place(frame)) ?? "";
      return serialOf(record) > frame.serial ? { type: "keep", record } : null;
    }
    const keys = browserStore.keys(place("question/")).sort();
    const pairs = keys.map((key) => [key.slice(place("").length), browserStore.read(key)]);
    return keys.length ? { type: "find", records: Object.fromEntries(pairs) } : null;
  }

  /** Offers each text once, or `again`. JupyterLite drops whatever waits behind a cell that fails. */
  private offer(again = false, patience = FIRST_RETRY): boolean {
    const request = this.frame && this.newer(this.frame);
    if (!request || (JSON.stringify(request) === this.offered && !again)) return false;
    this.settle();
    [this.offered, this.isRefused] = [JSON.stringify(request), false];
    this.channel[request.type === "keep" ? "send" : "post"](request); // a search may find nothing
    this.retry = window.setTimeout(() => this.offer(true, 2 * patience), patience);
    return true;
  }

  private settle(): void {
    clearTimeout(this.retry);
    this.retry = 0;
  }
}
