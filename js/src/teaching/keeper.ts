// Keeps a student's work in their own browser, and hands it back to a session that lacks it.

import type { BlockFrame, ExperimentFrame, Run } from "../protocol/blocks";
import { browserStore } from "../transport/store";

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
  readonly stop = browserStore.watch(() => this.frame && this.offer(this.frame));
  private frame?: BlockFrame;
  private offered = "";

  /**
   * In a live class, `scope` is one student in one class, whose copy is a backup and goes nowhere
   * else; or null for the teacher. `send` hands a record back.
   */
  constructor(
    private readonly scope: string | null | undefined,
    private readonly send: (record: string) => void,
  ) {
    if (scope) pruneBackups();
  }

  /** Stores a frame's record, or hands back a newer one. False if the browser will not keep it. */
  keep(frame: BlockFrame): boolean {
    if (this.scope === null || (this.scope && frame.key.startsWith("pool/"))) return true;
    const isChange = this.frame && frame.serial > this.frame.serial;
    this.frame = frame;
    if (this.offer(frame) || !frame.serial) return true;
    // What the session refused to take back stays, until there is new work to put in its place.
    return browserStore.update(this.place(frame), (stored) =>
      serialOf(stored) > frame.serial && !(isChange && stored === this.offered)
        ? stored
        : frame.record,
    );
  }

  private place({ key }: BlockFrame): string {
    return place(this.scope ? `backup/${this.scope}/${key}` : key);
  }

  private offer(frame: BlockFrame): boolean {
    const record = browserStore.read(this.place(frame)) ?? "";
    if (serialOf(record) <= frame.serial || record === this.offered) return false;
    this.offered = record;
    this.send(record);
    return true;
  }
}
