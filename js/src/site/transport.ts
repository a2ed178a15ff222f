// The page's end of a site's worker. It keeps the autosaves, which a worker cannot store itself.

import { browserStore } from "../transport/store";
import type { PageMessage, Transport } from "../transport/transport";
import { t } from "../ui/words";
import { Autosaves } from "./autosaves";
import type { Files, FromWorker, Setup, ToWorker } from "./shared";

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
  onLanguage?: () => void;
  private readonly autosaves: Autosaves;
  private readonly worker: Worker;

  constructor(
    private readonly setup: Setup,
    private readonly onReady: () => void,
    private readonly onLoading: (name: string) => void,
  ) {
    this.autosaves = new Autosaves(setup.lesson);
    this.worker = new Worker(setup.paths["worker.js"], { type: "module" });
    this.worker.onmessage = ({ data }) => this.heard(data);
    this.worker.onerror = ({ message }) => this.heard({ fault: message ?? "worker.js" });
  }

  start(): void {
    this.heard({ loading: "Python" });
    this.post({ setup: this.setup });
    browserStore.watch(() => this.post({}));
  }

  /** Until Python has loaded, the worker holds messages in order. */
  send(message: { type?: string }): void {
    this.post({ message: JSON.stringify(message) });
  }

  private post(content: Omit<ToWorker, "files">): void {
    this.worker.postMessage({ ...content, files: this.autosaves.read() });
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
