// The desk on the teacher's page during a class.

import { useState } from "preact/hooks";
import type { Request } from "../protocol/desk";
import { ConfirmButton } from "../teaching/forms";
import type { TeacherProps } from "../teaching/live/props";
import { Row } from "../teaching/parts";
import { ask, RequestButton } from "../teaching/requests";
import { useSession } from "../transport/hooks";
import { Button } from "../ui/controls";
import { Notice } from "../ui/notice";
import { t } from "../ui/words";
import { Listing } from "./listing";
import { Preview } from "./preview";
import { Sheet } from "./sheet";

export function DeskTools({ channel: { model }, controls: { notes, students } }: TeacherProps) {
  const { channel } = useSession<unknown, Request>(model, null);
  const [isOpen, setOpen] = useState(false);
  return (
    <div class="tw-root tw-lesson tw-home-tools">
      <div class="tw-notice" role="status">
        {notes.trouble || null}
      </div>
      {notes.continued && (
        <Row class="tw-notice" role="status">
          {t("This class was cut off, and now goes on with all its work.")}
          <ConfirmButton
            label={t("Begin another instead")}
            question={t("End the current class?")}
            onConfirm={() => ask(channel, { type: "begin" })}
          />
        </Row>
      )}
      <Row>
        <Button onClick={() => setOpen(true)}>{t("Lessons and classes")}</Button>
        <RequestButton channel={channel} request={{ type: "preview" }}>
          {t("Preview as a student")}
        </RequestButton>
      </Row>
      {isOpen ? (
        <Sheet title={t("Lessons and classes")} onClose={() => setOpen(false)}>
          <Notice channel={channel} />
          <Listing channel={channel} isTeaching={students.length > 0} />
        </Sheet>
      ) : (
        <Notice channel={channel} />
      )}
      <Preview channel={channel} />
    </div>
  );
}
