// A lesson as a student gets it, in a class of its own that is not kept.

import { useState } from "preact/hooks";
import type { PreviewSeat } from "../protocol/desk";
import { useReplies } from "../transport/hooks";
import { keyFor, stored } from "../transport/tokens";
import { t } from "../ui/words";
import type { DeskProps } from "./props";
import { Sheet } from "./sheet";

// An edit of the lesson reloads the teacher's page, and the preview stays open.
const KEY = `tabletop-widgets/preview${location.pathname}`;

/** It opens when the channel brings a preview. */
export function Preview({ channel }: DeskProps) {
  const [path, setShown] = useState(() => stored(false, undefined, KEY));
  const setPath = (path: string) => {
    stored(false, path, KEY);
    setShown(path);
  };
  useReplies<Partial<PreviewSeat>>(channel, ({ invitation, token }) => {
    if (!invitation) return;
    const path = `${location.pathname.replace(/room\/[^/]+\/$/, "")}room/${invitation}/`;
    stored(false, token, keyFor(path));
    setPath(path);
  });
  if (!path) return null;
  return (
    <Sheet title={t("Preview: nothing here is kept")} onClose={() => setPath("")}>
      <iframe src={path} title={t("Preview")} />
    </Sheet>
  );
}
