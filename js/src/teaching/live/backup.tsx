// Where the server cannot keep a class's work, as on Binder, the teacher's page holds a copy.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Controls } from "../../protocol/live";
import { download } from "../../transport/files";
import { useRedraw } from "../../ui/hooks";
import { t } from "../../ui/words";
import { ask } from "../requests";
import type { TeacherProps } from "./props";

const LAST_CALL = 20 * 60_000; // milliseconds before the server goes

/**
 * A function that downloads the class's work. If the server will lose work that has not been
 * downloaded, the page asks before it is left, and downloads it when the class ends.
 */
export function useWorkDownload({ lesson, controls, channel }: TeacherProps): () => void {
  const { deleted_at, backup, changes, students } = controls;
  const [taken, setTaken] = useState<number>(); // the count of changes at the last download
  const isEnded = lesson.phase === "ended";
  const isAtRisk = Boolean(deleted_at || backup) && students.length > 0 && changes !== taken;
  const downloadWork = () => {
    setTaken(changes);
    if (backup && (isEnded || channel.model.get("_offline"))) download(backup);
    else ask(channel, { type: "workbook" });
  };
  useLayoutEffect(() => {
    if (!isAtRisk) return;
    if (isEnded) downloadWork();
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [isAtRisk, isEnded]);
  return downloadWork;
}

export function endedStatus({ deleted_at, kept }: Pick<Controls, "deleted_at" | "kept">): string {
  if (deleted_at)
    return t("This class has ended. Binder will not keep its work, so keep the download.");
  if (kept) return t("This class has ended. Its work is in {file}", { file: kept });
  return t("This class has ended.");
}

const deletionTime = (ends: number) =>
  new Date(1000 * ends).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });

export function BinderTerms({ ends }: { ends: number }) {
  const words = t(
    "Binder deletes this class by {time}, or when it has been idle for ten minutes with this page out of sight. Download its work before you leave.",
    { time: deletionTime(ends) },
  );
  return <p>{words}</p>;
}

export function BinderLastCall({ ends }: { ends: number }) {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const timer = setInterval(redraw, 10_000);
    return () => clearInterval(timer);
  }, []);
  const time = deletionTime(ends);
  return (
    <p class="tw-banner" role="status">
      {1000 * ends - Date.now() < LAST_CALL &&
        t("Binder deletes this class by {time}. Download its work now.", { time })}
    </p>
  );
}
