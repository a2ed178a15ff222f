// Generated from tabletop_widgets.session.live.schema by `python -m tools.protocol`.
import type { Invitation } from "./hosts";
import type { Download } from "./session";

export interface Envelope {
  class_id: string;
  version: string;
  block?: number | null;
}

export interface Offer {
  type: "offer";
  table: number;
}

export interface Accept {
  type: "accept";
  table: number;
  student: number;
}

export interface Alone {
  type: "alone";
  table: number;
}

export interface Turn {
  type: "turn";
  section: number;
}

export interface Inspect {
  type: "inspect";
  student: number;
}

export interface Project {
  type: "project";
  block_number?: number | null;
}

export interface Start {
  type: "start";
}

export interface Switch {
  type: "switch";
  name: "paused" | "anonymous" | "free" | "locked";
  on: boolean;
}

export interface Names {
  type: "names";
  on: boolean;
}

export interface Hold {
  type: "hold";
  section?: number | null;
}

export interface Remove {
  type: "remove";
  student: number;
  removed: boolean;
}

export interface Merge {
  type: "merge";
  student: number;
  into: number;
}

export interface Workbook {
  type: "workbook";
}

export interface Print {
  type: "print";
  key: boolean;
}

export interface End {
  type: "end";
}

export interface HtmlPart {
  html: string;
  heading?: string;
}

export interface BlockPart {
  block: number;
  speed?: string;
}

export interface Task {
  block: number;
  section: number;
  title: string;
  maths: Record<string, string>;
}

export interface GivenReply {
  text: string;
  mark: "right" | "wrong" | "tried" | "";
  was_shown: boolean;
}

export interface TaskWork {
  trials: number;
  replies: Array<GivenReply>;
  samples?: number;
}

export interface WorkReply {
  to?: string | null;
  revision?: number;
  lasting?: boolean;
  notice?: string;
  failed?: boolean;
  accepted?: boolean;
  file?: Download;
  queued?: boolean;
  namesake?: string;
  student: number;
  work: Array<TaskWork>;
}

export interface Progress {
  id: number;
  name: string;
  away: boolean;
  removed: boolean;
  section: number;
  marks: Array<"right" | "wrong" | "tried" | "">;
  tries: number;
}

export interface DeskNotes {
  continued: boolean;
  trouble: string;
}

export interface ClaimView {
  number: number;
  name: string;
  student: number | null;
}

export interface Controls {
  label: string;
  notes: DeskNotes;
  link: Invitation;
  sections: Array<string>;
  held: number | null;
  tasks: Array<Task>;
  projected: number | null;
  students: Array<Progress>;
  claims: Array<ClaimView>;
  warning: string;
  kept: string;
  paused: boolean;
  anonymous: boolean;
  free: boolean;
  locked: boolean;
  names: boolean;
  deleted_at: number | null;
  changes: number;
  backup: Download | null;
}

export interface Pairing {
  shared: boolean;
  asking: boolean;
  offers: Array<[number, string]>;
}

export interface Lesson {
  title: string;
  picture: string;
  phase: "joining" | "waiting" | "open" | "removed" | "ended";
  parts: Array<HtmlPart | BlockPart>;
  class_id?: string;
  version?: string;
  names?: boolean;
  preview?: boolean;
  last?: boolean;
  name?: string;
  claim?: number;
  scope?: string;
  paused?: boolean;
  held?: number;
  section?: number;
  tables?: Record<string, Pairing>;
  teacher?: Controls;
}

export interface ClassFrame {
  revision: number;
  lesson: Lesson;
}

export interface SpreadRow {
  label: string;
  first: number;
  now: number;
  names: Array<string>;
  right: boolean;
  mistake: string;
}

export interface SpreadFrame {
  kind: "spread";
  title: string;
  rows: Array<SpreadRow>;
  answered: number;
  students: number;
  marked: boolean;
  written: boolean;
  solution: string;
  maths: Record<string, string>;
}

export type Request = Offer | Accept | Alone | Turn | Inspect | Project | Start | Switch | Names | Hold | Remove | Merge | Workbook | Print | End;
