// What Python sends. `widgets/classroom/` builds these.

export interface Kept {
  kind: "experiment" | "question" | "pool" | "spread";
  title: string;
  key: string;
  /** It counts the changes to the work, so that the newer of two records is known. */
  serial: number;
  record: string;
  /** Clear my work has taken work away, which can still be brought back. */
  cleared: boolean;
  /** In a live class, the teacher decides when the answer shows. */
  locked: boolean;
}

export interface View<Frame> {
  node: HTMLElement;
  draw(frame: Frame): void;
  /** Python has taken what was typed. */
  accepted?(): void;
  refused?(): void;
}

export interface Series {
  name: string;
  counts: number[];
  trials: number;
  mean: number | null;
}

export interface Exact {
  name: string;
  shares: number[];
  fractions: string[];
  mean: number | null;
}

export interface Results extends Kept {
  columns: string[];
  series: Series[];
  students?: Series[];
  exact: Exact | null;
  estimated: boolean;
  undo: boolean;
}

export interface Experiment extends Results {
  grouped: boolean;
  example: string;
  /** What each column's button sends. */
  values: string[];
  last: { words?: string; art?: string; story?: string[] };
  student: string;
  name: string;
  alias: string;
  code: string;
  mystery?: { choices: { value: string; label: string }[]; given: string; words: string };
}

export interface Ticked extends Series {
  place: number;
  ticked: boolean;
}

export interface Preview {
  name: string;
  notes: string[];
  rows: Ticked[];
  /** Null for a file of result codes. */
  shape: string | null;
  encoding: string;
  encodings: Record<string, string>;
}

export interface Pool extends Results {
  live?: "teacher" | "student";
  notes: string[];
  clashes: Ticked[][];
  uploads: Preview[];
}

export interface Question extends Kept {
  guess: boolean;
  several: boolean;
  written: boolean;
  maths: Maths;
  choices: string[];
  given: string;
  verdict: "" | "right" | "wrong" | "noted";
  words: string;
  read: string;
  solution: string;
}

/** The HTML for each text that has maths in it. */
export type Maths = Record<string, string>;

export interface Spread extends Kept {
  rows: {
    label: string;
    first: number;
    now: number;
    names: string[];
    right: boolean;
    mistake: string;
  }[];
  answered: number;
  students: number;
  marked: boolean;
  written: boolean;
  solution: string;
  maths: Maths;
}
