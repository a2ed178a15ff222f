// What `session/live/live_class.py` sends.

import type { Room } from "../types";

export type Part = { html: string } | { block: number; speed?: string };

export interface Student {
  id: number;
  name: string;
  away: boolean;
  removed: boolean;
  done: number;
  section: number;
}

export interface Controls {
  link: NonNullable<Room["link"]>;
  sections: string[];
  held: number | null;
  tasks: number;
  students: Student[];
  warning: string;
  /** Where the workbook is left when the class ends. */
  kept: string;
  paused: boolean;
  anonymous: boolean;
  free: boolean;
  locked: boolean;
}

export interface Pairing {
  shared: boolean;
  asking: boolean;
  offers: [id: number, name: string][];
}

export interface Lesson {
  title: string;
  phase: "joining" | "waiting" | "open" | "removed" | "ended";
  name?: string;
  scope?: string;
  paused?: boolean;
  held?: boolean;
  parts: Part[];
  tables?: Record<string, Pairing>;
  teacher?: Controls;
}
