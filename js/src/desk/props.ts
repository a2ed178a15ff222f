import type { ClassRow, Request } from "../protocol/desk";
import type { Channel } from "../transport/channel";
import { t } from "../ui/words";

export interface DeskProps {
  channel: Channel<Request>;
}

/** When a class began, and its size. */
export function particulars({ began, students }: ClassRow): string {
  const when = new Date(1000 * began).toLocaleString(document.documentElement.lang || [], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return `${when} · ${t("{n:student}", { n: students }).replace(" ", "\u00a0")}`;
}
