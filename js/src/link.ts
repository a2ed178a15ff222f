// The line to Python: it stamps messages, and notices when nothing answers.

import { bringIntoView, h, setText } from "./dom";
import type { Download, Model, Reply } from "./types";
import { t } from "./words";

const LONGEST_SILENCE = 5000; // milliseconds

/** What to say when Python is slow, and when it has gone. */
export interface Apologies {
  silent: string;
  stopped: string;
}

export class Link {
  readonly notice = h("div", "notice", { role: "alert" });
  revision = 0;
  /** True from sending a message until the next word from Python. */
  waiting = false;
  /** Is the notice about more than the position, so that a bot's move leaves it true? */
  lasting = false;
  private readonly id = Math.random().toString(36).slice(2);
  private watchdog = 0;
  private apology = "";

  constructor(
    readonly model: Model,
    private readonly root: HTMLElement,
    /** A site has none, since its page tells of loading and of faults itself. */
    private readonly apologies: Apologies | null,
  ) {}

  send(type: string, fields: object = {}, buffers?: ArrayBuffer[]): void {
    this.root.dataset.waiting = "";
    if (!this.waiting)
      this.watchdog = window.setTimeout(
        () => this.apologise(this.apologies?.silent ?? ""),
        LONGEST_SILENCE,
      );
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
    if (this.apology) this.apologise("");
  }

  lost(): void {
    clearTimeout(this.watchdog);
    this.apologise(this.apologies?.stopped ?? "");
  }

  /** It stands, whatever is pressed, until Python is heard again. */
  private apologise(words: string): void {
    this.apology = words;
    this.say("");
  }

  isMine(reply: Reply): boolean {
    return reply.to === this.id || reply.to === "all";
  }

  say(words: string, lasting = false): void {
    this.lasting = lasting;
    setText(this.notice, this.apology || words);
    if (words) bringIntoView(this.notice);
  }

  download({ name, text, base64 }: Download): void {
    const content = text ?? Uint8Array.from(atob(base64 ?? ""), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    h("a", "", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** Ask for files of at most so many bytes, and send each in a message of this type. */
  upload(type: string, limit: number, multiple = false): void {
    const input = h("input", "", { type: "file", multiple });
    input.onchange = async () => {
      const files = [...(input.files ?? [])];
      const large = files.filter((file) => file.size > limit).map(({ name }) => `“${name}”`);
      this.say(
        large.length
          ? t("Too large: {files}. The limit is {limit} MB.", {
              files: large.join(", "),
              limit: limit / 1e6,
            })
          : "",
        true,
      );
      for (const file of files.filter(({ size }) => size <= limit)) {
        this.send(type, { name: file.name }, [await file.arrayBuffer()]);
      }
    };
    input.click();
  }
}
