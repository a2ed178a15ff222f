// What Python sends. `widgets/classroom/` builds these.

export interface Kept {
  kind: "experiment" | "question" | "pool";
  title: string;
  key: string;
  /** It counts the changes to the work, so that the newer of two records is known. */
  serial: number;
  record: string;
}

export interface View<Frame> {
  node: HTMLElement;
  draw(frame: Frame): void;
  /** Python has taken what was typed. */
  accepted?(): void;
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
}

export interface Experiment extends Results {
  grouped: boolean;
  example: string;
  last: { words?: string; art?: string; story?: string[] };
  undo: boolean;
  name: string;
  alias: string;
  code: string;
  mystery?: { choices: string[]; given: string; words: string };
}

export interface Pool extends Results {
  notes: string[];
}

export interface Question extends Kept {
  guess: boolean;
  choices: string[];
  given: string;
  verdict: "" | "right" | "wrong" | "noted";
  words: string;
  solution: string;
}
