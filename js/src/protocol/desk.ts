// Generated from tabletop_widgets.session.desk.schema by `python -m tools.protocol`.

export interface Browse {
  type: "browse";
}

export interface Begin {
  type: "begin";
  lesson?: string;
}

export interface Preview {
  type: "preview";
  lesson?: string;
}

export interface Reopen {
  type: "reopen";
  name: string;
}

export interface Export {
  type: "export";
  name: string;
}

export interface Delete {
  type: "delete";
  name: string;
}

export interface Label {
  type: "label";
  name: string;
  text: string;
}

export interface LessonCard {
  name: string;
  title: string;
  summary: string;
  picture: string;
}

export interface ClassRow {
  name: string;
  label: string;
  lesson: string;
  title: string;
  began: number;
  students: number;
  state: "running" | "open" | "stopped" | "ended" | "damaged";
  can_reopen: boolean;
}

export interface Listing {
  lessons?: Array<LessonCard>;
  classes?: Array<ClassRow>;
}

export interface PreviewSeat {
  invitation: string;
  token: string;
}

export interface Home {
  asking: ClassRow | null;
  ended: ClassRow | null;
  kept: string;
  warning: string;
  deleted_at: number | null;
}

export interface DeskFrame {
  revision: number;
  desk: boolean;
  home?: Home;
}

export type Request = Browse | Begin | Preview | Reopen | Export | Delete | Label;
