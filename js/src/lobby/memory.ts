// What this browser remembers for the next game: names, house rules and the sound.

import type { Preset } from "../protocol/lobby";
import { browserStore } from "../transport/store";

const KEY = "tabletop-widgets/preferences";
const VISITOR = "tabletop-widgets/visitor";

export interface Remembered {
  bots: string[];
  lots: boolean;
  /** Only the house rules that were changed, so that the others follow the game's own. */
  options: Preset["values"];
}

export interface Preferences {
  version: 1;
  sound: boolean;
  names: string[];
  games: Record<string, Remembered>;
}

const texts = (list: unknown) => (Array.isArray(list) ? list.map(String) : []);

/** Whatever is missing or damaged is left at its default. */
export function parsed(text: string | null): Preferences {
  let found: Partial<Preferences> = {};
  try {
    found = JSON.parse(text ?? "") ?? {};
  } catch {}
  const games = Object.entries(found.games ?? {}).map(([id, game]) => [
    id,
    { bots: texts(game?.bots), lots: game?.lots === true, options: { ...game?.options } },
  ]);
  const [sound, names] = [found.sound === true, texts(found.names)];
  return { version: 1, sound, names, games: Object.fromEntries(games) };
}

export function recall(): Preferences {
  return parsed(browserStore.read(KEY));
}

export function remember(changes: Partial<Preferences>): void {
  browserStore.update(KEY, (stored) => JSON.stringify({ ...parsed(stored), ...changes }));
}

/** A secret that tells this browser's games from those of the server's other visitors. */
export function visitor(): string {
  const secret = browserStore.read(VISITOR) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  browserStore.update(VISITOR, () => secret);
  return secret;
}
