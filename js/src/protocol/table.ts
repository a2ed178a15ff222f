// Generated from tabletop_widgets.session.table.schema by `python -m tools.protocol`.
import type { Item, Offer, Picker, Sheet } from "./scene";
import type { Download } from "./session";

export interface Seat {
  name: string;
  bot: boolean;
  colour: string;
  note: string;
  active: boolean;
  won: boolean;
}

export interface Cover {
  words: string;
  button: string;
}

export interface Racer {
  seat: number;
  name: string;
  key: string;
  item: string | null;
}

export interface RaceWindow {
  seats: Array<Racer>;
  window: number;
  label: string;
}

export interface Abilities {
  host: boolean;
  rematch: boolean;
  save: boolean;
  undo: boolean;
  redo: boolean;
  hint: boolean;
  resign: string | null;
  draw: boolean;
  autoplay: boolean;
  notation: string;
}

export interface UnfinishedGame {
  id: string;
  words: string;
  detail: Array<string>;
  time: number;
  resume: string;
  dismissed: boolean;
}

export interface Standing {
  name: string;
  wins: number;
}

export interface Pacing {
  speeds: Record<string, number>;
  beat: number;
  glide: number;
  hop: number;
  tumble: number;
  longest_walk: number;
}

export interface Note {
  title: string;
  words: string;
  rules: string;
  aside: string;
}

export interface Teaching {
  note: Note | null;
  barred: Array<string>;
  back: boolean;
}

export interface Position {
  backdrop?: string;
  title: string;
  step: number;
  steps: number;
  retry: boolean;
  size: [number, number];
  items: Array<Item>;
  offers: Array<Offer>;
  pickers: Array<Picker>;
  picked: Array<string>;
  slots: Array<[number, number]>;
  sheet: Sheet | null;
  refusal: string;
  seats: Array<Seat>;
  status: string;
  log: Array<[number, Array<string>, number | null]>;
  unlogged: number;
  automatic: boolean;
  dwell: number;
  cover: Cover | null;
  race: RaceWindow | null;
  typed: boolean;
  over: boolean;
  scores: Array<[number, string]>;
  cards: boolean;
  skip: boolean;
  can: Abilities;
}

export interface TableFrame {
  backdrop?: string;
  title: string;
  step: number;
  steps: number;
  retry: boolean;
  size: [number, number];
  items: Array<Item>;
  offers: Array<Offer>;
  pickers: Array<Picker>;
  picked: Array<string>;
  slots: Array<[number, number]>;
  sheet: Sheet | null;
  refusal: string;
  seats: Array<Seat>;
  status: string;
  log: Array<[number, Array<string>, number | null]>;
  unlogged: number;
  automatic: boolean;
  dwell: number;
  cover: Cover | null;
  race: RaceWindow | null;
  typed: boolean;
  over: boolean;
  scores: Array<[number, string]>;
  cards: boolean;
  skip: boolean;
  can: Abilities;
  revision: number;
  match: number;
  warning: string;
  earlier: Array<UnfinishedGame>;
  evening: Array<Standing>;
  disabled: Array<string>;
  pacing: Pacing;
  lobby: boolean;
  behind: boolean;
  teaching: Teaching | null;
}

export interface OddsReport {
  note?: string;
  chances?: boolean;
  now?: Array<number> | null;
  course?: Array<[number, Array<number>]>;
  sums?: Array<[number, number]>;
  marks?: string;
  more?: boolean;
}

export interface Mistake {
  step: number;
  played: string;
  better: string;
  marks: string;
  mine: boolean;
}

export interface Verdict {
  good: boolean;
  words: string;
}

export interface ReviewReport {
  log?: Array<[number, Array<string>, number | null]>;
  listed?: number;
  note?: string;
  chart?: string;
  chances?: boolean;
  course?: Array<[number, Array<number>]>;
  faults?: Array<[number, number, string]>;
  mistakes?: Array<Mistake>;
  heads?: Array<string>;
  splits?: Array<Array<string>>;
  more?: boolean;
}

export interface HintMarks {
  keys: Array<string>;
  move?: string;
}

export interface Forecast {
  gone: Array<string>;
  items: Array<[number, Item]>;
  dice: Array<string>;
}

export interface TableReply {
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
}

export interface Press {
  seat: number;
  time: number;
}

export interface Move {
  type: "move";
  move: string;
}

export interface Foresee {
  type: "foresee";
  moves: Array<string>;
}

export interface Step {
  type: "step";
  run?: boolean;
}

export interface Skip {
  type: "skip";
}

export interface Race {
  type: "race";
  presses: Array<Press>;
  elapsed?: number | null;
}

export interface Uncover {
  type: "uncover";
}

export interface Resign {
  type: "resign";
  who?: string | null;
}

export interface Undo {
  type: "undo";
}

export interface Redo {
  type: "redo";
}

export interface Draw {
  type: "draw";
}

export interface Rematch {
  type: "rematch";
}

export interface Rules {
  type: "rules";
}

export interface Hint {
  type: "hint";
}

export interface Teach {
  type: "teach";
}

export interface Proceed {
  type: "proceed";
}

export interface Advise {
  type: "advise";
}

export interface Return {
  type: "return";
}

export interface Odds {
  type: "odds";
}

export interface Review {
  type: "review";
  listed?: number | null;
}

export interface Retry {
  type: "retry";
  step: number;
}

export interface Attempt {
  type: "attempt";
  move: string;
}

export interface Look {
  type: "look";
  step?: number | null;
}

export interface History {
  type: "history";
  is_open: boolean;
}

export interface Save {
  type: "save";
  notation?: boolean;
}

export interface Load {
  type: "load";
  name: string;
}

export interface Resume {
  type: "resume";
  id: string;
}

export interface Dismiss {
  type: "dismiss";
  id: string;
}

export interface Restore {
  type: "restore";
  id: string;
}

export interface Hello {
  type: "hello";
  visitor: string;
}

export type Request = Move | Foresee | Step | Skip | Race | Uncover | Resign | Undo | Redo | Draw | Rematch | Rules | Hint | Teach | Proceed | Advise | Return | Odds | Review | Retry | Attempt | Look | History | Save | Load | Resume | Dismiss | Restore | Hello;
