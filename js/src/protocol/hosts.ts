// Generated from tabletop_widgets.session.hosts.schema by `python -m tools.protocol`.

export interface Language {
  type: "language";
  code: string;
}

export interface Origin {
  type: "origin";
  origin: string;
}

export interface Present {
  type: "present";
}

export interface Speech {
  code: string;
  words: Record<string, string>;
  names: Record<string, string>;
  fixed: boolean;
}

export interface Welcome {
  token: string;
  speech: Speech;
}

export interface Link {
  url: string;
  code: string;
  reach: string;
}

export interface Invitation {
  url: string;
  code: string;
  reach: string;
  others: Array<Link>;
}

export interface DoorFrame {
  title: string;
  phase: string;
  here: number;
  link: Invitation;
  own: string;
}

export type Request = Language | Origin | Present;
