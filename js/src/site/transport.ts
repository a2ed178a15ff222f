// The page's end of a site's worker. It keeps the autosaves, which a worker cannot store itself.

import type { PageMessage, Transport } from "../transport/transport";
import { t } from "../ui/words";
import { Autosaves } from "./autosaves";
import type { Files, FromWorker, Setup } from "./shared";

function whyNoPython(): string {
  const isTooOld = getComputedStyle(document.body, "::before").content !== "none"; // too_old.css
  return isTooOld || !("WebAssembly" in window)
    ? t("This browser cannot run Python. Update it, or use another device.")
    : t("Python could not be loaded. Check your connection, and reload this page.");
}

export class WorkerTransport implements Transport {
  readonly token = "";
  onTrouble = (_words: string) => {};
  onMessage = (_message: PageMessage) => {};
  private readonly autosaves = new Autosaves();
  private readonly worker = new Worker("worker.js", { type: "module" });

  constructor(
    private readonly onReady: () => void,
    private readonly onLoading: (name: string) => void,
  ) {
    this.worker.onmessage = ({ data }) => this.heard(data);
    this.worker.onerror = ({ message }) => this.heard({ fault: message ?? "worker.js" });
  }

  start(setup: Setup): void {
    this.heard({ loading: "Python" });
    this.worker.postMessage({ ...setup, files: setup.lesson ? {} : this.autosaves.read() });
  }

  /** Until Python has loaded, the worker holds messages in order. */
  send(message: { type?: string }): void {
    this.worker.postMessage(JSON.stringify(message));
  }

  end(): void {}

  private heard({ told, files = {}, loading = "", fault }: FromWorker): void {
    this.onLoading(loading);
    if (fault) {
      console.error(fault);
      this.onTrouble(whyNoPython());
    }
    if (Object.keys(files).length) this.keep(files);
    for (const each of told ?? []) this.onMessage(each);
    if (told && !("ready" in document.body.dataset)) {
      document.body.dataset.ready = "";
      this.onReady();
    }
  }

  private keep(files: Files): void {
    const trouble = t("This browser will not keep your game. Press Save before you leave.");
    this.onTrouble(this.autosaves.write(files) ? "" : trouble);
  }
}
