// The page while no class is running: the teacher's home, or a student's wait.

import { useLayoutEffect } from "preact/hooks";
import type { ClassRow, DeskFrame, Home, Request } from "../protocol/desk";
import type { Origin } from "../protocol/hosts";
import { Meadow } from "../teaching/live/art";
import { BinderTerms, endedStatus } from "../teaching/live/backup";
import { SignOut } from "../teaching/live/sign_out";
import { Row } from "../teaching/parts";
import { RequestButton } from "../teaching/requests";
import { usePresence, useSession } from "../transport/hooks";
import type { Model } from "../transport/model";
import { isProjector } from "../transport/tokens";
import { classes, flag } from "../ui/controls";
import { LanguagePicker } from "../ui/language";
import { Notice } from "../ui/notice";
import { t } from "../ui/words";
import { Listing } from "./listing";
import { Preview } from "./preview";
import { type DeskProps, particulars } from "./props";

export function DeskPage({ model }: { model: Model }) {
  const { frame, channel } = useSession<DeskFrame, Request | Origin>(model, null);
  const home = isProjector() ? undefined : frame.home;
  usePresence(model, Boolean(home));
  useLayoutEffect(() => {
    if (home) channel.post({ type: "origin", origin });
  }, [channel]);
  return (
    <>
      <div class={classes("tw-root tw-lesson tw-top", !home && "tw-paper tw-welcome")}>
        {!home && <Meadow phase="waiting" />}
        <h1>{home ? t("Lessons and classes") : t("No class is open yet")}</h1>
        {!home && <p>{t("Keep this page open. It will change when your teacher is ready.")}</p>}
        <LanguagePicker model={model} />
      </div>
      {home && <TeachersHome home={home} channel={channel} />}
    </>
  );
}

/** For a student whose page shows a class that has ended. */
export function NextClass({ isOffered }: { isOffered: boolean }) {
  return (
    <>
      {t("Your class has ended.")}
      {isOffered && (
        <button type="button" class="tw-next-class" onClick={() => location.reload()}>
          {t("Join the next class")}
        </button>
      )}
    </>
  );
}

function TeachersHome({ home, channel }: DeskProps & { home: Home }) {
  return (
    <div class="tw-root tw-lesson tw-paper tw-home" data-waiting={flag(channel.waiting)}>
      <Notice channel={channel} />
      {home.asking && <Question row={home.asking} channel={channel} />}
      {home.ended && <Ended home={home} row={home.ended} channel={channel} />}
      {home.deleted_at && <BinderTerms ends={home.deleted_at} />}
      <Listing channel={channel} isTeaching={false} />
      <SignOut />
      <Preview channel={channel} />
    </div>
  );
}

function Question({ row, channel }: DeskProps & { row: ClassRow }) {
  return (
    <section class="tw-card">
      <b class="tw-title">{t("Continue this class, or begin another?")}</b>
      <span>{[row.label, row.title, particulars(row)].filter(Boolean).join(" · ")}</span>
      <Row>
        <RequestButton primary channel={channel} request={{ type: "reopen", name: row.name }}>
          {t("Continue this class")}
        </RequestButton>
        <RequestButton primary channel={channel} request={{ type: "begin" }}>
          {t("Begin another class")}
        </RequestButton>
      </Row>
      <span class="tw-note">
        {t("Students wait until you choose. Its work is kept either way.")}
      </span>
    </section>
  );
}

function Ended({ home, row, channel }: DeskProps & { home: Home; row: ClassRow }) {
  return (
    <section class="tw-card">
      <span role="status">{endedStatus(home)}</span>
      <div class="tw-notice">{home.warning || null}</div>
      <Row>
        <RequestButton primary channel={channel} request={{ type: "begin", lesson: row.lesson }}>
          {t("Begin the next class")}
        </RequestButton>
        <RequestButton channel={channel} request={{ type: "export", name: row.name }}>
          {t("Download the class's work")}
        </RequestButton>
      </Row>
    </section>
  );
}
