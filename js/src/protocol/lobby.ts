// Generated from tabletop_widgets.session.lobby.schema by `python -m tools.protocol`.
import type { Download } from "./session";
import type { HintMarks, OddsReport, ReviewReport, UnfinishedGame } from "./table";

export interface Control {
  name: string;
  help: string;
  value: string | number | boolean | null;
  range?: [number, number, number];
  choices?: Array<[string | number | boolean | null, string]>;
}

export interface Preset {
  id: string;
  title: string;
  values: Record<string, string | number | boolean | null>;
}

export interface Entry {
  id: string;
  title: string;
  booklet: string;
  names: string;
  summary: string;
  kind: string;
  minutes: number;
  players: number;
  counts: Array<number>;
  picture: string;
  options: Array<Control>;
  presets: Array<Preset>;
}

export interface GalleryFrame {
  gallery: true;
  revision: number;
  invite: boolean;
  earlier: Array<UnfinishedGame>;
}

export interface Entrance {
  path: string;
  token: string;
}

export interface LobbyReply {
  to?: string | null;
  revision?: number;
  lasting?: boolean;
  notice?: string;
  failed?: boolean;
  accepted?: boolean;
  file?: Download;
  queued?: boolean;
  namesake?: string;
  forecasts?: string;
  odds?: OddsReport;
  review?: ReviewReport;
  hint?: HintMarks;
  rules?: string;
  game?: string;
  enter?: Entrance;
}

export interface SeatChoice {
  name?: string;
  bot?: string;
}

export interface Setup {
  game?: string;
  seats?: Array<SeatChoice>;
  options?: Record<string, string | number | boolean | null>;
  lots?: boolean;
}

export interface Gallery {
  type: "gallery";
}

export interface Rules {
  type: "rules";
  game?: string;
  seats?: Array<SeatChoice>;
  options?: Record<string, string | number | boolean | null>;
  lots?: boolean;
}

export interface Start {
  type: "start";
  game?: string;
  seats?: Array<SeatChoice>;
  options?: Record<string, string | number | boolean | null>;
  lots?: boolean;
}

export interface Invite {
  type: "invite";
  game?: string;
  seats?: Array<SeatChoice>;
  options?: Record<string, string | number | boolean | null>;
  lots?: boolean;
}

export type Request = Gallery | Rules | Start | Invite;
