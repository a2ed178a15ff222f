// The pool: the class's codes go in, and each student shows beside the class.

import type { PoolFrame } from "../../protocol/blocks";
import { MAX_FILE, MAX_PASTED } from "../../protocol/limits";
import { Button } from "../../ui/controls";
import { Notice } from "../../ui/notice";
import { t } from "../../ui/words";
import { ConfirmButton, RequestEntry } from "../forms";
import { Drawer, Heading, Row } from "../parts";
import { ask, type BlockProps, RequestButton } from "../requests";
import { Results, RevealButton } from "../results/results";
import { Checklist } from "./checklist";
import { Previews } from "./previews";

type Props = BlockProps<PoolFrame>;

export function Pool(props: Props) {
  const { frame, channel } = props;
  const { title, live } = frame;
  const isEditable = live !== "student";
  const remove = (name: string) => ask(channel, { type: "remove", name });
  return (
    <div class="tw-card">
      <Heading model={channel.model} title={t("Our class: {title}", { title })} />
      {!live && <CodesEntry {...props} />}
      <Row>
        {!live && <AddButtons {...props} />}
        <RequestButton channel={channel} request={{ type: "simulate" }}>
          {t("Simulate 10,000")}
        </RequestButton>
        <RevealButton {...props} />
        {isEditable && (
          <RequestButton channel={channel} request={{ type: "undo" }} disabled={!frame.undo}>
            {t("Undo")}
          </RequestButton>
        )}
      </Row>
      <Notice channel={channel} />
      {live !== "teacher" && <Additions {...props} />}
      <Results frame={frame} students={frame.students} onRemove={isEditable ? remove : undefined} />
      {live === "teacher" && (
        <Drawer title={t("Add result codes or files")}>
          <CodesEntry {...props} />
          <Row>
            <AddButtons {...props} />
          </Row>
        </Drawer>
      )}
      {live === "teacher" && <Additions {...props} />}
      {isEditable && frame.series.some(({ trials }) => trials) && <Downloads {...props} />}
    </div>
  );
}

/** What has come of the codes and files. It stands just below the controls that add them. */
function Additions(props: Props) {
  const { uploads, notes, clashes } = props.frame;
  return (
    <>
      {uploads.length > 0 && <Previews {...props} />}
      <div class="tw-notes" role="status" tabIndex={0} hidden={!notes.length}>
        {notes.map((note) => (
          <div>{note}</div>
        ))}
      </div>
      {clashes.length > 0 && <Clashes {...props} />}
    </>
  );
}

function CodesEntry({ channel }: Props) {
  return (
    <RequestEntry
      label={t("Paste the result codes, straight from the chat or form")}
      action={t("Add codes")}
      rows={2}
      channel={channel}
      // One more character is sent, so that Python says it is too long.
      request={(text) => ({ type: "paste", text: text.slice(0, MAX_PASTED + 1) })}
    />
  );
}

function AddButtons({ channel }: Props) {
  const upload = () => channel.upload((name) => ({ type: "file", name }), MAX_FILE, true);
  return (
    <>
      <RequestButton channel={channel} request={{ type: "mine" }}>
        {t("Add mine")}
      </RequestButton>
      <Button onClick={upload}>{t("Upload files")}</Button>
    </>
  );
}

function Clashes({ frame, channel }: Props) {
  return (
    <div class="tw-section">
      <b>{t("These students have more than one tally. Tick those that count.")}</b>
      <div class="tw-note">{t("Each student's tallies are in the order that they came.")}</div>
      <Checklist
        label={t("Tallies that clash")}
        columns={frame.columns}
        rows={frame.clashes.flat()}
        onTick={(place, ticked) => ask(channel, { type: "choose", place, ticked })}
      />
      <Row>
        <RequestButton primary channel={channel} request={{ type: "decided" }}>
          {t("Done")}
        </RequestButton>
      </Row>
    </div>
  );
}

function Downloads({ frame, channel }: Props) {
  return (
    <Row>
      <RequestButton channel={channel} request={{ type: "xlsx" }}>
        {t("Download for a spreadsheet")}
      </RequestButton>
      <RequestButton channel={channel} request={{ type: "csv" }}>
        {t("Download as CSV")}
      </RequestButton>
      {!frame.live && (
        <ConfirmButton
          label={t("Start again")}
          question={t("Empty this pool?")}
          onConfirm={() => ask(channel, { type: "again" })}
        />
      )}
    </Row>
  );
}
