// What Python sends. `session/frame.py` and `session/gallery.py` build these.

export type Point = [number, number];

export interface Item {
  key: string;
  art: string;
  x: number;
  y: number;
  size?: Point;
  mark?: string;
  label?: string;
  why?: string;
  angle?: number;
  scale?: number;
  via?: Point[];
  origin?: Point;
  exit?: Point;
  effect?: string;
}

export interface Offer {
  move: string;
  keys: string[];
  label: string;
  set?: boolean;
  confirm?: boolean;
  quiet?: boolean;
}

export interface Picker {
  label: string;
  verb: string;
  low: number;
  high: number;
  step: number;
  start: number;
}

export interface Sheet {
  title: string;
  head: string[];
  rows: (string | { text: string; key: string; label: string })[][];
  column: number | null;
  bold: number[];
}

export interface Seat {
  name: string;
  bot: boolean;
  colour: string;
  note: string;
  active: boolean;
  won: boolean;
}

export interface Race {
  seats: { seat: number; name: string; key: string; item: string | null }[];
  window: number;
  label: string;
}

export interface Unfinished {
  id: string;
  words: string;
  detail: string[];
  time: number;
  /** The label of the button that opens it, if it can be opened here. */
  resume: string;
  dismissed: boolean;
}

export type Told = [step: number, lines: string[], seat: number | null];

export interface Person {
  id: number;
  name: string;
  away: boolean;
}

export interface Chair {
  /** A person's id, a bot's level, or "" if the seat is open. */
  who: number | string;
  handed: boolean;
  colour: string;
}

/** Someone who has not joined is sent only the first three. */
export interface Room {
  phase: "joining" | "removed" | "choosing" | "seating" | "playing" | "closed";
  host: boolean;
  title: string;
  me: number;
  people: Person[];
  chairs: Chair[];
  counts: number[];
  teams: number[][];
  locked: boolean;
  question: { kind: string; words: string; asked: boolean; cancel: boolean } | null;
  speed: string;
  timed: boolean;
  link: { url: string; code: string; reach: string } | null;
}

/** A room with no table and no gallery to show. */
export interface RoomFrame {
  gallery?: false;
  serial: number;
  revision: number;
  room: Room;
}

export type AnyFrame = Frame | GalleryFrame | RoomFrame;

export interface Frame {
  gallery?: false;
  room?: Room;
  /** Counts the frames, so that a patch can name the one that it is for. */
  serial: number;
  revision: number;
  /** The revision at which this match came to the table. */
  match: number;
  behind: boolean;
  title: string;
  step: number;
  /** All that were played: more than `step` while a review looks back. */
  steps: number;
  size: Point;
  items: Item[];
  offers: Offer[];
  pickers: Picker[];
  picked: string[];
  slots: Point[];
  sheet: Sheet | null;
  refusal: string;
  seats: Seat[];
  status: string;
  log: Told[];
  automatic: boolean;
  dwell: number;
  cover: { words: string; button: string } | null;
  race: Race | null;
  typed: boolean;
  over: boolean;
  /** At the end, the best first. */
  scores: [seat: number, score: string][];
  cards: boolean;
  /** Every person is out, and the bots play on. */
  skip: boolean;
  warning: string;
  earlier: Unfinished[];
  lobby?: boolean;
  disabled: string[];
  can: {
    host: boolean;
    rematch: boolean;
    undo: boolean;
    redo: boolean;
    hint: boolean;
    resign: string | null;
    draw: boolean;
    autoplay: boolean;
    notation: string;
  };
}

export interface GalleryFrame {
  gallery: true;
  invite: boolean;
  room?: Room;
  serial: number;
  revision: number;
  earlier: Unfinished[];
}

export type Value = string | number | boolean | null;

export interface Control {
  name: string;
  help: string;
  value: Value;
  range?: [number, number, number];
  choices?: [value: Value, label: string][];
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
  counts: number[];
  picture: string;
  options: Control[];
  presets: { title: string; values: Record<string, Value> }[];
}

export interface Odds {
  draw?: number;
  note?: string;
  now?: number[] | null;
  course?: [number, number[]][];
  sums?: [number, number][];
  marks?: string;
  more?: boolean;
}

export interface Review {
  note?: string;
  chart?: string;
  chances?: boolean;
  course?: [number, number[]][];
  faults?: [step: number, seat: number, words: string][];
  heads?: string[];
  splits?: string[][];
  more?: boolean;
}

export interface Download {
  name: string;
  text?: string;
  base64?: string;
}

export interface Reply {
  review?: Review;
  odds?: Odds;
  hint?: { keys: string[]; move?: string };
  to: string | null;
  /** The table's revision when it replied. */
  revision?: number;
  /** It still holds when the position has moved on. */
  lasting?: boolean;
  game?: string;
  notice?: string;
  failed?: boolean;
  rules?: string;
  /** What was typed has been taken, so its box may be emptied. */
  accepted?: boolean;
  file?: Download;
  /** From a served lobby: the room that its visitor now hosts. */
  enter?: { path: string; token: string };
}

/** The part of anywidget's model that we use. */
export interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: (reply: Reply) => void): void;
  off(event: string, listener: (reply: Reply) => void): void;
}
