// The line to Python: it stamps messages, and notices when nothing answers.

import { h, setText } from "./dom";
import type { Model, Reply } from "./types";

const PATIENCE = 5000;
const MAX_FILE = 8_000_000; // as in engine/saves.py
const SILENT =
  "Python is not answering. If a cell is running, wait for it. If the kernel has restarted, " +
  "run this cell again and press Resume: your game is autosaved.";
const STOPPED =
  "The kernel has stopped, so this table is no longer live. " +
  "Run this cell again and press Resume: your game is autosaved.";

export class Link {
  readonly notice = h("div", "notice", { role: "alert" });
  revision = 0;
  /** True from sending a message until the next word from Python. */
  waiting = false;
  private readonly id = Math.random().toString(36).slice(2);
  private watchdog = 0;

  constructor(
    readonly model: Model,
    private readonly root: HTMLElement,
  ) {}

  send(type: string, fields: object = {}, buffers?: ArrayBuffer[]): void {
    this.root.dataset.waiting = "";
    if (!this.waiting) this.watchdog = window.setTimeout(() => this.say(SILENT), PATIENCE);
    this.waiting = true;
    this.post(type, fields, buffers);
  }

  /** Send, and wait for nothing. */
  post(type: string, fields: object = {}, buffers?: ArrayBuffer[]): void {
    try {
      const stamp = { type, revision: this.revision, from: this.id };
      this.model.send({ ...fields, ...stamp }, undefined, buffers);
    } catch {
      this.lost();
    }
  }

  heard(): void {
    clearTimeout(this.watchdog);
    this.waiting = false;
    delete this.root.dataset.waiting;
    if ([SILENT, STOPPED].includes(this.notice.textContent ?? "")) this.say("");
  }

  lost(): void {
    clearTimeout(this.watchdog);
    this.say(STOPPED);
  }

  isMine(reply: Reply): boolean {
    return reply.to === this.id;
  }

  say(words: string): void {
    setText(this.notice, words);
  }

  download(name: string, text: string): void {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    h("a", "", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  upload(): void {
    const input = h("input", "", { type: "file" });
    input.onchange = async () => {
      const file = input.files?.[0];
      if (!file) return;
      if (file.size > MAX_FILE)
        this.say(`This file is too large: the limit is ${MAX_FILE / 1e6} MB.`);
      else this.send("load", { name: file.name }, [await file.arrayBuffer()]);
    };
    input.click();
  }
}
