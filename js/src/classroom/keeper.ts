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
    if (this.scope === null || (this.scope !== undefined && frame.kind === "pool")) return;
    const isChange = this.frame && frame.serial > this.frame.serial;
    this.frame = frame;
    try {
      // What Python refused to take back stays, until there is new work to put in its place.
      if (this.offer(frame) || (!isChange && this.offered) || !frame.serial) return;
      localStorage.setItem(this.place(frame), frame.record);
      setText(this.warning, "");
    } catch {
      setText(this.warning, frame.serial ? unkept() : "");
    }
  }

  stop(): void {
    window.removeEventListener("storage", this.otherTab);
  }

  /** In a live class, a student's name, since a tablet is shared; or null for the teacher. */
  private get scope(): string | null | undefined {
    return this.link.model.get("_scope") as string | null | undefined;
  }

  private place({ key }: Kept): string {
    return place({ key: this.scope === undefined ? key : `class/${this.scope}/${key}` });
  }

  /** Work from a notebook goes to the first student who joins a class in this browser. */
  private inherited(frame: Kept): string | null {
    const heir = place({ key: "heir" });
    if (typeof this.scope !== "string") return null;
    if (localStorage.getItem(heir) === null) localStorage.setItem(heir, this.scope);
    return localStorage.getItem(heir) === this.scope ? localStorage.getItem(place(frame)) : null;
  }

  private offer(frame: Kept): boolean {
    const record = localStorage.getItem(this.place(frame)) ?? this.inherited(frame) ?? "";
    if (serialOf(record) <= frame.serial || record === this.offered) return false;
    this.offered = record;
    this.link.send("keep", { record });
    return true;
  }
}
