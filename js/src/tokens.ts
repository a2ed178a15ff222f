// The tokens by which a server knows a browser.

export const keyFor = (path = location.pathname) => `tabletop-widgets/token${path}`;

/** A seat is kept for the browser; a lobby's table and a teacher's page, for one tab. */
export function stored(isLasting: boolean, value?: string, key = keyFor()): string {
  try {
    const storage = isLasting ? localStorage : sessionStorage;
    if (value !== undefined) storage.setItem(key, value);
    return storage.getItem(key) ?? "";
  } catch {
    return ""; // storage is switched off
  }
}

/** It leaves the address bar, which a projector shows. */
export function teachersToken(): string {
  const token = new URLSearchParams(location.hash.slice(1)).get("teacher") ?? "";
  if (token) stored(false, token);
  if (token) history.replaceState(null, "", location.pathname);
  return token;
}
