// Generated from tabletop_widgets.session.lobby.schema by `python -m tools.protocol`.
import type { Download } from "./session";
import type { HintMarks, OddsReport, ReviewReport, Standing, UnfinishedGame, Verdict } from "./table";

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
  teach: boolean;
  earlier: Array<UnfinishedGame>;
  evening: Array<Standing>;
}

export interface PlayerRecord {
  key: string;
  name: string;
  played: number;
  won: number;
  streak: number;
  joined: boolean;
}

export interface BestScore {
  score: string;
  name: string;
  rules: string;
}

export interface GameRecord {
  key: string;
  title: string;
  played: number;
  won: number;
  best: Array<BestScore>;
}

export interface DiceRecord {
  name: string;
  faces: Array<string>;
  counts: Array<number>;
  verdict: string;
  why: string;
}

export interface PastGame {
  id: string;
  time: number;
  title: string;
  seats: Array<[string, string, boolean]>;
}

export interface RecordsReport {
  player: string;
  game: string;
  page: number;
  pages: number;
  count: number;
  newest: number;
  players: Array<PlayerRecord>;
  games: Array<GameRecord>;
  dice: Array<DiceRecord>;
  past: Array<PastGame>;
  notes: Array<string>;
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
  verdict?: Verdict;
  hint?: HintMarks;
  advice?: string;
  rules?: string;
  game?: string;
  enter?: Entrance;
  records?: RecordsReport;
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

export interface Records {
  type: "records";
  player?: string;
  game?: string;
  page?: number;
}

export interface Erase {
  type: "erase";
  player?: string;
  game?: string;
  page?: number;
  id?: string | null;
  newest?: number;
}

export interface Unite {
  type: "unite";
  player?: string;
  game?: string;
  page?: number;
  other?: string;
}

export interface Revisit {
  type: "revisit";
  id: string;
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

export interface Teach {
  type: "teach";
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

export type Request = Gallery | Records | Erase | Unite | Revisit | Rules | Start | Teach | Invite;
