// What a site's page and its worker both know.

import type { PageMessage } from "../transport/transport";

export interface About {
  page: string;
  pyodide: string;
  languages: string[];
  lessons?: { page: string; title: string; language: string; own: boolean }[];
  notebooks?: boolean;
}

/** An autosave's text and time, or null if it has gone. */
export type Files = Record<string, [text: string, seconds: number] | null>;

export interface Setup {
  pyodide: string;
  language: string;
  lesson: string | null;
}

export interface FromWorker {
  told?: PageMessage[];
  files?: Files;
  /** What is being loaded; "" once it has been. */
  loading?: string;
  fault?: string;
}

export async function download(path: string): Promise<Response> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

export const fetched = async <T>(path: string): Promise<T> => (await download(path)).json();

/** A browser has service workers only on https, or on its own computer. */
export async function keepForOffline(language: string): Promise<void> {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  serviceWorker.onmessage = () => document.body.toggleAttribute("data-offline", true);
  await serviceWorker.register("offline.js").catch(() => {}); // it is refused in a private window
  (await serviceWorker.ready).active?.postMessage(language);
}
