import type { Request } from "../protocol/blocks";
import type { Channel } from "../transport/channel";
import { t } from "../ui/words";
import { ConfirmButton } from "./forms";
import { forgetStudent } from "./keeper";
import { ask, isLive, RequestButton } from "./requests";

/** Buttons that download or clear all of a lesson's tallies and answers. */
export function MyWork({ channel }: { channel: Channel<Request> }) {
  const clear = () => {
    if (!isLive(channel)) forgetStudent();
    ask(channel, { type: "clear" });
  };
  return (
    <>
      <RequestButton channel={channel} request={{ type: "workbook" }}>
        {t("Download my work")}
      </RequestButton>
      <ConfirmButton
        label={t("Clear my work")}
        question={t("Clear your own tallies and answers in this lesson?")}
        onConfirm={clear}
      />
    </>
  );
}
