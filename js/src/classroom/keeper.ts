// Keeps a student's work in their own browser, and hands it back to a kernel that lacks it.

import { h, setText } from "../dom";
import type { Link } from "../link";
import { t } from "../words";
import type { Experiment, Kept } from "./types";

const unkept = () =>
  t("This browser will not keep your work. Copy your code or download it before you leave.");

/** Servers on a hub share an address, and each is another student's. */
function place({ key }: Pick<Kept, "key">): string {
  return `tabletop-widgets${location.pathname.match(/^.*?\/user\/[^/]+/)?.[0] ?? ""}/${key}`;
}

const STUDENT = { key: "student" };

/** The id and name in this student's other tallies, so that they have one alias in all. */
export function student(): unknown {
  try {
    return JSON.parse(localStorage.getItem(place(STUDENT)) ?? "null");
  } catch {
    return null;
  }
}

export function rememberStudent({ student: id, name }: Experiment, before?: Experiment): void {
  const hasChanged = before?.student && (before.student !== id || before.name !== name);
  try {
    if (id && (hasChanged || !student()))
      localStorage.setItem(place(STUDENT), JSON.stringify({ id, name }));
  } catch {} // the keeper warns of a browser that keeps nothing
}

export function forgetStudent(): void {
  if (student()) localStorage.removeItem(place(STUDENT));
}

function serialOf(record: string | null): number {
  return Number(record?.match(/"serial": ?(\d+)/)?.[1] ?? 0);
}

export class Keeper {
  readonly warning = h("div", "notice", { role: "status" });
  private frame?: Kept;
  private offered = "";
  private readonly otherTab = () => this.frame && this.offer(this.frame);

  constructor(private readonly link: Link) {
    window.addEventListener("storage", this.otherTab);
  }

  keep(frame: Kept): void {
    const isChange = this.frame && frame.serial > this.frame.serial;
    this.frame = frame;
    try {
      // What Python refused to take back stays, until there is new work to put in its place.
      if (this.offer(frame) || (!isChange && this.offered) || !frame.serial) return;
      localStorage.setItem(place(frame), frame.record);
      setText(this.warning, "");
    } catch {
      setText(this.warning, frame.serial ? unkept() : "");
    }
  }

  stop(): void {
    window.removeEventListener("storage", this.otherTab);
  }

  private offer(frame: Kept): boolean {
    const record = localStorage.getItem(place(frame)) ?? "";
    if (serialOf(record) <= frame.serial || record === this.offered) return false;
    this.offered = record;
    this.link.send("keep", { record });
    return true;
  }
}
