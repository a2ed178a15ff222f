// The page's end of a site's worker. It keeps the autosaves, which a worker cannot store itself.

import { h, setText } from "../dom";
import type { Told, Transport } from "../served";
import { t } from "../words";
import type { Files, FromWorker, Setup } from "./shared";

// A key for each file, so that two tabs never overwrite each other's games.
const PREFIX = `tabletop-widgets/autosaves${new URL(".", location.href).pathname}`;

function autosaves(): Files {
  const files: Files = {};
  try {
    for (const key of Object.keys(localStorage)) {
      const name = key.startsWith(PREFIX) && key.slice(PREFIX.length);
      const stored =
        name && !name.includes("/") && /^(\d+(?:\.\d+)?) (.*)/s.exec(localStorage[key]);
      if (stored) files[name] = [stored[2], Number(stored[1])];
    }
  } catch {} // storage is switched off, which the first move reports
  return files;
}

function store(files: Files): void {
  for (const [name, file] of Object.entries(files))
    if (file) localStorage.setItem(PREFIX + name, `${file[1]} ${file[0]}`);
    else localStorage.removeItem(PREFIX + name);
}

export class WorkerTransport implements Transport {
  readonly token = "";
  private readonly words = h("span");
  readonly progress = h("label", "loading", { role: "status" }, this.words, h("progress"));
  onTrouble = (_words: string) => {};
  onMessage = (_message: Told) => {};
  private readonly worker = new Worker("worker.js", { type: "module" });

  constructor(private readonly onReady: () => void) {
    this.worker.onmessage = ({ data }) => this.heard(data);
    this.worker.onerror = ({ message }) => this.heard({ fault: message ?? "worker.js" });
  }

  start(setup: Setup): void {
    this.heard({ loading: "Python" });
    this.worker.postMessage({ ...setup, files: setup.lesson ? {} : autosaves() });
  }

  /** Until Python has loaded, the worker holds messages in order. */
  send(message: { type?: string }): void {
    this.worker.postMessage(JSON.stringify(message));
  }

  end(): void {}

  private heard({ told, files = {}, loading = "", fault }: FromWorker): void {
    this.progress.hidden = !loading;
    setText(this.words, loading && t("Loading {name}…", { name: loading }));
    if (fault) {
      console.error(fault);
      this.onTrouble(t("Python could not be loaded. Check your connection, and reload this page."));
    }
    if (Object.keys(files).length) this.keep(files);
    for (const each of told ?? []) this.onMessage(each);
    if (told && !("ready" in document.body.dataset)) {
      document.body.dataset.ready = "";
      this.onReady();
    }
  }

  private keep(files: Files): void {
    try {
      store(files);
      this.onTrouble("");
    } catch {
      this.onTrouble(t("This browser will not keep your game. Press Save before you leave."));
    }
  }
}
