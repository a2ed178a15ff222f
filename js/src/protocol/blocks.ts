// Generated from tabletop_widgets.session.blocks.schema by `python -m tools.protocol`.

export interface Keep {
  type: "keep";
  record: string;
}

export interface Workbook {
  type: "workbook";
}

export interface Clear {
  type: "clear";
}

export interface Unclear {
  type: "unclear";
}

export interface Reveal {
  type: "reveal";
  shown?: boolean;
}

export interface Find {
  type: "find";
  records: Record<string, string>;
}

export interface Reply {
  type: "reply";
  text: string;
}

export interface Undo {
  type: "undo";
}

export interface Again {
  type: "again";
}

export interface Csv {
  type: "csv";
}

export interface Author {
  id: string;
  name: string;
}

export interface Run {
  type: "run";
  count: number;
  student?: Author | null;
}

export interface Real {
  type: "real";
  text: string;
  student?: Author | null;
}

export interface Follow {
  type: "follow";
  column: number;
}

export interface Name {
  type: "name";
  name: string;
}

export interface Code {
  type: "code";
  text: string;
}

export interface Verdict {
  type: "verdict";
  text: string;
}

export interface Simulate {
  type: "simulate";
}

export interface Paste {
  type: "paste";
  text: string;
}

export interface Mine {
  type: "mine";
}

export interface File {
  type: "file";
  name: string;
}

export interface Reread {
  type: "reread";
  upload: number;
  shape?: "" | "rows" | "columns" | "throws" | "long";
  encoding?: string;
}

export interface Tick {
  type: "tick";
  upload: number;
  place: number;
  ticked: boolean;
}

export interface Add {
  type: "add";
}

export interface Cancel {
  type: "cancel";
}

export interface Choose {
  type: "choose";
  place: number;
  ticked: boolean;
}

export interface Decided {
  type: "decided";
}

export interface Remove {
  type: "remove";
  name: string;
}

export interface Xlsx {
  type: "xlsx";
}

export interface Weigh {
  type: "weigh";
  place: number;
  percent: number;
}

export interface Renew {
  type: "renew";
}

export interface Size {
  type: "size";
  size: number;
}

export interface Measure {
  type: "measure";
  statistic: string;
  of: string;
}

export interface Confidence {
  type: "confidence";
  level: number | null;
}

export interface Look {
  type: "look";
  curve?: boolean | null;
  zoomed?: boolean | null;
}

export interface BlockFrame {
  key: string;
  serial: number;
  record: string;
  cleared: boolean;
  locked: boolean;
  behind?: boolean;
}

export interface Series {
  name: string;
  counts: Array<number>;
  trials: number;
  mean: number | null;
}

export interface ExactSeries {
  name: string;
  shares: Array<number>;
  fractions: Array<string>;
  mean: number | null;
}

export interface ResultsFrame {
  key: string;
  serial: number;
  record: string;
  cleared: boolean;
  locked: boolean;
  behind?: boolean;
  title: string;
  columns: Array<string>;
  series: Array<Series>;
  exact: ExactSeries | null;
  estimated: boolean;
  binned: boolean;
  undo: boolean;
}

export interface LastTrial {
  words?: string;
  story?: Array<string>;
  stream?: Array<number>;
}

export interface DeviceView {
  kind: "none" | "dice" | "coins" | "cards" | "bag" | "urn" | "spinner" | "galton";
  size: number;
  stand: string;
  pieces: Array<string>;
  more: number;
  angle: number;
}

export interface LongRunView {
  column: number;
  has_mean: boolean;
  is_open: boolean;
  line: Array<[number, number]>;
  exact: number | null;
}

export interface MysteryChoice {
  value: string;
  label: string;
}

export interface Mystery {
  choices: Array<MysteryChoice>;
  given: string;
  words: string;
}

export interface ExperimentFrame {
  key: string;
  serial: number;
  record: string;
  cleared: boolean;
  locked: boolean;
  behind?: boolean;
  title: string;
  columns: Array<string>;
  series: Array<Series>;
  exact: ExactSeries | null;
  estimated: boolean;
  binned: boolean;
  undo: boolean;
  kind: "experiment";
  grouped: boolean;
  example: string;
  values: Array<string>;
  last: LastTrial;
  device: DeviceView;
  long_run: LongRunView;
  student: string;
  name: string;
  alias: string;
  code: string;
  mystery: Mystery | null;
}

export interface TickedSeries {
  name: string;
  counts: Array<number>;
  trials: number;
  mean: number | null;
  place: number;
  ticked: boolean;
}

export interface Preview {
  name: string;
  notes: Array<string>;
  rows: Array<TickedSeries>;
  shape: string | null;
  encoding: string;
  encodings: Record<string, string>;
}

export interface PoolFrame {
  key: string;
  serial: number;
  record: string;
  cleared: boolean;
  locked: boolean;
  behind?: boolean;
  title: string;
  columns: Array<string>;
  series: Array<Series>;
  exact: ExactSeries | null;
  estimated: boolean;
  binned: boolean;
  undo: boolean;
  kind: "pool";
  students: Array<Series>;
  notes: Array<string>;
  clashes: Array<Array<TickedSeries>>;
  uploads: Array<Preview>;
  live: "teacher" | "student" | null;
}

export interface QuestionFrame {
  key: string;
  serial: number;
  record: string;
  cleared: boolean;
  locked: boolean;
  behind?: boolean;
  kind: "question";
  title: string;
  guess: boolean;
  several: boolean;
  written: boolean;
  maths: Record<string, string>;
  choices: Array<string>;
  hint: string;
  given: string;
  verdict: string;
  words: string;
  read: string;
  solution: string;
}

export interface Summary {
  mean: number;
  sd: number;
  middle: [number, number];
}

export interface PopulationView {
  columns: Array<string>;
  shares: Array<number>;
  drawn: Array<number>;
  places: Array<number>;
  movable: boolean;
  changed: boolean;
  results: number | null;
  summary: Summary | null;
}

export interface Axis {
  ends: [number, number];
  ticks: Array<number>;
}

export interface ExactView {
  shares: Array<number>;
  summary: Summary;
}

export interface IntervalsView {
  latest: Array<[number, number, boolean]>;
  truth: number | null;
  is_told: boolean;
  words: string;
}

export interface SamplerFrame {
  key: string;
  serial: number;
  record: string;
  cleared: boolean;
  locked: boolean;
  behind?: boolean;
  kind: "sampler";
  title: string;
  population: PopulationView;
  size: number;
  largest: number;
  statistic: string;
  statistics: Array<[string, string]>;
  of: string;
  outcomes: Array<[string, string]>;
  named: string;
  device: DeviceView;
  value: number | null;
  columns: Array<string>;
  axis: Axis;
  counts: Array<number>;
  count: number;
  seen: Summary | null;
  revealed: boolean;
  exact: ExactView | null;
  wants_curve: boolean;
  curve: Array<number>;
  zoomed: boolean | null;
  confidence: number | null;
  intervals: IntervalsView | null;
}

export type Request = Keep | Workbook | Clear | Unclear | Reveal | Find | Reply | Undo | Again | Csv | Run | Real | Follow | Name | Code | Verdict | Simulate | Paste | Mine | File | Reread | Tick | Add | Cancel | Choose | Decided | Remove | Xlsx | Weigh | Renew | Size | Measure | Confidence | Look;
