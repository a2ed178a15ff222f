// Generated from tabletop_widgets.scene.schema by `python -m tools.protocol`.

export interface Item {
  key: string;
  art: string;
  x: number;
  y: number;
  size?: [number, number];
  mark?: string;
  label?: string;
  why?: string;
  angle?: number;
  scale?: number;
  via?: Array<[number, number]>;
  origin?: [number, number];
  exit?: [number, number];
  effect?: string;
}

export interface Offer {
  move: string;
  keys: Array<string>;
  label: string;
  set?: boolean;
  confirm?: boolean;
  quiet?: boolean;
  question?: string;
}

export interface Picker {
  label: string;
  verb: string;
  low: number;
  high: number;
  step: number;
  start: number;
}

export interface PressableCell {
  text: string;
  key: string;
  label: string;
}

export interface Sheet {
  title: string;
  head: Array<string>;
  rows: Array<Array<string | PressableCell>>;
  column: number | null;
  bold: Array<number>;
}
