// A site's autosaves in the browser's store, each as its time in seconds, a space, and its text.

import { browserStore } from "../transport/store";
import type { Files } from "./shared";

const PREFIX = `tabletop-widgets/autosaves${new URL(".", location.href).pathname}`;

/** Another tab may have played on in a game, so this one never removes what is newer than it knows. */
export class Autosaves {
  /** The time of each file, as this tab last read or wrote it. */
  private readonly times = new Map<string, number>();

  read(): Files {
    const files: Files = {};
    for (const key of browserStore.keys(PREFIX)) {
      const [name, file] = [key.slice(PREFIX.length), parsed(browserStore.read(key))];
      if (!file || !name || name.includes("/")) continue; // damaged, or another site's
      files[name] = file;
      this.times.set(name, file[1]);
    }
    return files;
  }

  /** Returns false if the browser refuses any of the changes. */
  write(changes: Files): boolean {
    return Object.entries(changes).every(([name, file]) => {
      const known = Math.max(this.times.get(name) ?? 0, file?.[1] ?? 0);
      if (file) this.times.set(name, file[1]);
      return browserStore.update(PREFIX + name, (stored) => {
        const isNewer = (parsed(stored)?.[1] ?? 0) > known;
        return isNewer ? stored : file && `${file[1]} ${file[0]}`;
      });
    });
  }
}

function parsed(stored: string | null): Files[string] {
  const found = /^(\d+(?:\.\d+)?) (.*)/s.exec(stored ?? "");
  return found && [found[2], Number(found[1])];
}
