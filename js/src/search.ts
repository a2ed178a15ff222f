// Which of the gallery's games fit what was asked for.

import type { Entry } from "./types";
import { t } from "./words";

export interface Query {
  words: string;
  kind: string;
  players: string;
  minutes: string;
}

function plain(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[^\p{L}\p{N} ]/gu, "")
    .toLowerCase();
}

export function fits(entry: Entry, { words, kind, players, minutes }: Query): boolean {
  const about = plain([entry.title, entry.booklet, entry.summary, entry.id, entry.kind].join(" "));
  return (
    plain(words)
      .split(" ")
      .every((word) => about.includes(word)) &&
    (!kind || kind === entry.kind) &&
    (!players || entry.counts.includes(Number(players))) &&
    (!minutes || entry.minutes <= Number(minutes))
  );
}

export function playerCounts(counts: number[]): string {
  const [least, most] = [counts[0], counts[counts.length - 1]];
  if (least === most) return t("{most:player}", { most });
  if (counts.length === most - least + 1) return t("{least}–{most:player}", { least, most });
  return t("{others} or {most:player}", { others: counts.slice(0, -1).join(", "), most });
}
