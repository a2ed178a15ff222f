// The tokens by which a server knows a browser.

import { browserStore, tabStore } from "./store";

export const keyFor = (path = location.pathname) => `tabletop-widgets/token${path}`;

/** A seat is kept for the browser; a lobby's table, for one tab. */
export function stored(isLasting: boolean, value?: string, key = keyFor()): string {
  const store = isLasting ? browserStore : tabStore;
  if (value !== undefined) store.update(key, () => value || null);
  return store.read(key) ?? "";
}

const TEACHER = "#teacher";
/** It follows `TEACHER` in the address of the window that the teacher projects. */
const PROJECTOR = "&projector";
export const isProjector = () => location.hash.endsWith(PROJECTOR);
export const projectorsAddress = () => location.pathname + TEACHER + PROJECTOR;
export const wantsTeachersPage = () => location.hash.startsWith(TEACHER);
export const teachersKey = () => `tabletop-widgets/teacher${location.pathname}`;

/**
 * The teacher's token, if the address asks for their page. The students' link never does.
 * It leaves the address bar, which a projector shows, and is kept for the tab and the browser.
 */
export function teachersToken(): string {
  const given = new URLSearchParams(location.hash.slice(1)).get("teacher");
  if (given === null) return "";
  const token =
    given || stored(true, undefined, teachersKey()) || stored(false, undefined, teachersKey());
  keepTeacher(token);
  const hash = isProjector() ? TEACHER + PROJECTOR : TEACHER;
  history.replaceState(null, "", location.pathname + (token && hash));
  return token;
}

function keepTeacher(token: string): void {
  for (const isLasting of [false, true]) stored(isLasting, token, teachersKey());
}

/** A student has this browser. Only a teacher's tab that is still open keeps its token. */
export function forgetTeacher(): void {
  keepTeacher("");
}

/** A teacher's tab is in sight, so the browser is theirs again. */
export function rememberTeacher(): void {
  const token = stored(false, undefined, teachersKey());
  if (token && !document.hidden && !stored(true, undefined, teachersKey())) keepTeacher(token);
}

export function signOut(): void {
  forgetTeacher();
  location.replace(location.pathname);
}
