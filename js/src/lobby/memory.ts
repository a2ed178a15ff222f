// What this browser remembers for the next game: names, house rules, the sound and the speed.

import type { Preset } from "../protocol/lobby";
import { browserStore } from "../transport/store";

const KEY = "tabletop-widgets/preferences";
const YEAR = 365 * 24 * 3600; // seconds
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
  speed: string;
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
  const speed = typeof found.speed === "string" ? found.speed : "normal";
  return { version: 1, sound, speed, names, games: Object.fromEntries(games) };
}

export function recall(): Preferences {
  return parsed(browserStore.read(KEY));
}

export function remember(changes: Partial<Preferences>): void {
  browserStore.update(KEY, (stored) => JSON.stringify({ ...parsed(stored), ...changes }));
}

/** Tomorrow's room has another port, and so another store, but it shares the cookies. */
export function carry(key: "visitor" | "name", value: string): void {
  const cookie = `tabletop-${key}=${encodeURIComponent(value)}`;
  if (location.pathname.startsWith("/room/"))
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
    document.cookie = `${cookie}; path=/room/; max-age=${YEAR}; samesite=strict`;
}

export function carried(key: "visitor" | "name"): string | null {
  return new URLSearchParams(document.cookie.replaceAll("; ", "&")).get(`tabletop-${key}`);
}

/** A secret that tells this browser's games from those of the server's other visitors. */
export function visitor(): string {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const secret = browserStore.read(VISITOR) || carried("visitor") || fresh;
  browserStore.update(VISITOR, () => secret);
  carry("visitor", secret);
  return secret;
}
