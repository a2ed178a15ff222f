// What a site's page and its worker both know.

import type { PageMessage } from "../transport/transport";

/** Where each of the site's assets is, by its name. */
type Paths = Record<string, string>;

export interface About {
  page: string;
  version: string;
  paths: Paths;
  pyodide: string;
  languages: string[];
  notebooks: boolean;
  /** A lesson's page in each language that it is written in. */
  editions?: Record<string, string>;
}

/** An autosave's text and time, or null if it has gone. */
export type Files = Record<string, [text: string, seconds: number] | null>;

export interface Setup {
  paths: Paths;
  pyodide: string;
  language: string;
  lesson: string | null;
}

/** The `files` are those that other tabs have changed, or at the start, all. */
export interface ToWorker {
  setup?: Setup;
  files: Files;
  message?: string;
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
export async function keepForOffline(): Promise<void> {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  serviceWorker.onmessage = () => document.body.toggleAttribute("data-offline", true);
  await serviceWorker.register("offline.js").catch(() => {}); // it is refused in a private window
  (await serviceWorker.ready).active?.postMessage("");
}
