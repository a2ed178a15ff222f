// Which of the gallery's games fit what was asked for.

import type { Entry } from "../protocol/lobby";
import { t } from "../ui/words";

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
  const { title, names, booklet, summary, id } = entry;
  const about = plain([title, names, booklet, summary, id, entry.kind].join(" "));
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

/** The game's other name that was searched for, if its own title does not fit. */
export function otherName({ title, names }: Entry, words: string): string {
  const wanted = plain(words).trim();
  if (!wanted || plain(title).includes(wanted)) return "";
  return names.split(", ").find((name) => plain(name).includes(wanted)) ?? "";
}
