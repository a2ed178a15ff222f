// The entry of a live class's widget in a notebook: the students' link, and the teacher's.

import { useLayoutEffect } from "preact/hooks";
import type { DoorFrame, Origin } from "../protocol/hosts";
import type { Start } from "../protocol/live";
import { Invitation } from "../room/invitation";
import { usePresence, useSession } from "../transport/hooks";
import type { Model } from "../transport/model";
import { Button } from "../ui/controls";
import { Root, widget } from "../ui/widget";
import { t } from "../ui/words";

function Door({ model }: { model: Model }) {
  const { frame, channel } = useSession<DoorFrame, Origin | Start>(model, null);
  const isEnded = frame.phase === "ended";
  usePresence(model, Boolean(frame.own));
  useLayoutEffect(() => channel.post({ type: "origin", origin }), []);
  const ownLink = (
    <a class="tw-address" style="font-size: 18px" href={frame.own} target="_blank" rel="noreferrer">
      {t("Open the teacher's page")}
    </a>
  );
  return (
    <Root revision={0}>
      <strong class="tw-title">{frame.title}</strong>
      {isEnded || frame.phase === "asking" ? (
        <>
          <p>
            {isEnded
              ? t("This class has ended.")
              : t("A class was not finished. Choose on your page whether to continue it.")}
          </p>
          {frame.own && ownLink}
        </>
      ) : (
        <div class="tw-people">
          <Invitation link={frame.link} />
          <div class="tw-lists">
            <p role="status">{t("Here now: {n:student}.", { n: frame.here })}</p>
            <p>
              {frame.phase === "waiting" && (
                <Button primary onClick={() => channel.post({ type: "start" })}>
                  {t("Start the lesson")}
                </Button>
              )}
            </p>
            {ownLink}
            <p class="tw-note">
              {t("That page shows the class's answers. Keep its link private.")}
            </p>
          </div>
        </div>
      )}
    </Root>
  );
}

export default widget(Door);
