// Generated from tabletop_widgets.session.room.schema by `python -m tools.protocol`.
import type { Invitation } from "./hosts";
import type { Item, Offer, Picker, Sheet } from "./scene";
import type { Abilities, Cover, Pacing, RaceWindow, Seat, Standing, Teaching, UnfinishedGame } from "./table";

export interface Attendee {
  id: number;
  name: string;
  away: boolean;
}

export interface ChairView {
  who: number | string;
  name: string;
  bot: string;
  handed: boolean;
  colour: string;
}

export interface Question {
  kind: "undo" | "draw" | "rematch";
  words: string;
  asked: boolean;
  cancel: boolean;
}

export interface RoomClaim {
  number: number;
  name: string;
  person: number;
}

export interface Doorway {
  phase: "joining" | "removed" | "choosing" | "seating" | "playing" | "closed";
  host: boolean;
  title: string;
}

export interface Room {
  phase: "joining" | "removed" | "choosing" | "seating" | "playing" | "closed";
  host: boolean;
  title: string;
  me: number;
  people: Array<Attendee>;
  chairs: Array<ChairView>;
  counts: Array<number>;
  teams: Array<Array<number>>;
  locked: boolean;
  question: Question | null;
  claims: Array<RoomClaim>;
  speed: "slow" | "normal" | "fast" | "instant";
  timed: boolean;
  races: boolean;
  link: Invitation | null;
}

export interface RoomFrame {
  revision: number;
  room: Doorway | Room;
  pictures: Array<string>;
  summary: string;
  claim: number | null;
  evening: Array<Standing>;
}

export interface RoomTableFrame {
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
  room: Room;
}

export interface RoomGalleryFrame {
  gallery: true;
  revision: number;
  invite: boolean;
  teach: boolean;
  earlier: Array<UnfinishedGame>;
  evening: Array<Standing>;
  room: Room;
}

export interface Deal {
  type: "deal";
}

export interface Size {
  type: "size";
  players: number;
}

export interface Sit {
  type: "sit";
  seat: number;
  who: number | string;
}

export interface Hand {
  type: "hand";
  seat: number;
  over: boolean;
}

export interface Remove {
  type: "remove";
  guest: number;
}

export interface Lock {
  type: "lock";
  locked: boolean;
}

export interface Pace {
  type: "pace";
  speed: "slow" | "normal" | "fast" | "instant";
  timed: boolean;
}

export interface Consent {
  type: "consent";
  kind: "undo" | "draw" | "rematch";
  yes: boolean;
}

export interface Close {
  type: "close";
}

export type Request = Deal | Size | Sit | Hand | Remove | Lock | Pace | Consent | Close;
