// What a page outside Jupyter needs of its line to Python.

import type { Request as HostRequest, Speech } from "../protocol/hosts";
import type { Request as SessionRequest } from "../protocol/session";
import type { Request as TableRequest } from "../protocol/table";
import type { Reply } from "./model";

/** What `session/wire.py` sends. */
export interface PageMessage {
  speech?: Speech;
  set?: Record<string, unknown>;
  reply?: Reply;
  block?: number | null;
}

/** A socket to a server, or a site's own worker. */
export interface Transport {
  token: string;
  /** With "", all is well. */
  onTrouble: (words: string) => void;
  onMessage: (message: PageMessage) => void;
  /** What to do when a language has been chosen, in place of reloading the page. */
  onLanguage?: () => void;
  send(message: Record<string, unknown>): void;
  end(): void;
}

/** The kinds of request that a page or its transport treats specially. */
export type Kind = (HostRequest | SessionRequest | TableRequest)["type"];

export const isAmong = (message: { type?: unknown }, ...kinds: Kind[]): boolean =>
  kinds.some((kind) => kind === message.type);
