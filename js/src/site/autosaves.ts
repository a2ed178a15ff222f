// A site's autosaves in the browser's store, each as its time in seconds, a space, and its text.

import { browserStore } from "../transport/store";
import type { Files } from "./shared";

const PREFIX = `tabletop-widgets/autosaves${new URL(".", location.href).pathname}`;
const RECORD = /^records\/[0-9a-f]+\.json$/;

/** Another tab may have played on in a game, so this one never removes what is newer than it knows. */
export class Autosaves {
  /** The time of each file, as this tab last read or wrote it. */
  private readonly times = new Map<string, number>();

  private readonly prefix: string;

  /** A lesson's games are kept apart from the lobby's, and from other lessons'. */
  constructor(lesson: string | null = null) {
    this.prefix = lesson ? `${PREFIX}${lesson}.html/` : PREFIX;
  }

  /** The files that have changed since this tab last read or wrote them. */
  read(): Files {
    const changes: Files = Object.fromEntries([...this.times.keys()].map((name) => [name, null]));
    for (const key of browserStore.keys(this.prefix)) {
      const [name, file] = [key.slice(this.prefix.length), parsed(browserStore.read(key))];
      // With any other folder in its name, it is a lesson's or another site's.
      const isRecords = RECORD.test(name) || name === "records/people.json";
      const isOthers = this.prefix === PREFIX && name.includes("/") && !isRecords;
      if (!file || !name || isOthers) continue;
      if (file[1] === this.times.get(name)) delete changes[name];
      else changes[name] = file;
    }
    for (const [name, file] of Object.entries(changes)) this.note(name, file);
    return changes;
  }

  private note(name: string, file: Files[string]): void {
    if (file) this.times.set(name, file[1]);
    else this.times.delete(name);
  }

  /** Returns false if the browser refuses a file. Then it removes none, as one may have moved. */
  write(changes: Files): boolean {
    const removalsLast = Object.entries(changes).sort(([, a], [, b]) => Number(!a) - Number(!b));
    return removalsLast.every(([name, file]) => {
      const known = Math.max(this.times.get(name) ?? 0, file?.[1] ?? 0);
      const keep = () =>
        browserStore.update(this.prefix + name, (stored) => {
          const isNewer = (parsed(stored)?.[1] ?? 0) > known;
          return isNewer ? stored : file && `${file[1]} ${file[0]}`;
        });
      const isKept = keep() || makeRoom(keep);
      if (isKept) this.note(name, file);
      return isKept;
    });
  }
}

/** Removes the oldest records until `keep` succeeds. If it never does, they are put back. */
function makeRoom(keep: () => boolean): boolean {
  const timeOf = (text: string) => parsed(text)?.[1] ?? 0;
  const records = browserStore
    .keys(PREFIX)
    .filter((key) => RECORD.test(key.slice(PREFIX.length)))
    .map((key) => [key, browserStore.read(key) ?? ""])
    .sort(([, a], [, b]) => timeOf(a) - timeOf(b));
  for (const [key] of records) {
    browserStore.update(key, () => null);
    if (keep()) return true;
  }
  for (const [key, text] of records) browserStore.update(key, () => text);
  return false;
}

function parsed(stored: string | null): Files[string] {
  const found = /^(\d+(?:\.\d+)?) (.*)/s.exec(stored ?? "");
  return found && [found[2], Number(found[1])];
}
