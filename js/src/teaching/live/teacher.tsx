// The teacher's page: the controls of the class, how it is doing, and the lesson.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { DeskTools } from "../../desk/tools";
import { Invitation } from "../../room/invitation";
import { usePresence } from "../../transport/hooks";
import { Button, Select, Switch } from "../../ui/controls";
import { useStateUntil } from "../../ui/hooks";
import { t } from "../../ui/words";
import { ConfirmButton } from "../forms";
import { Row } from "../parts";
import { ask, RequestButton } from "../requests";
import { BinderLastCall, BinderTerms, endedStatus, useWorkDownload } from "./backup";
import { Grid } from "./grid";
import { Header } from "./header";
import { Claims } from "./people";
import { ProjectorButton } from "./projector";
import { present, type TeacherProps } from "./props";
import { Sections } from "./sections";
import { SignOut } from "./sign_out";

export function TeacherPage(props: TeacherProps) {
  const { lesson, channel, controls } = props;
  const { deleted_at } = controls;
  const downloadWork = useWorkDownload(props);
  const [tab, setTab] = useState("class");
  usePresence(channel.model, true);
  useLayoutEffect(() => channel.post({ type: "origin", origin }), [channel]);

  const downloadButton = <Button onClick={downloadWork}>{t("Download the class's work")}</Button>;
  const warning = (
    <div class="tw-notice" role="status">
      {controls.warning}
    </div>
  );
  if (lesson.phase === "ended")
    return (
      <>
        <Header {...props} status={endedStatus(controls)} isWelcome>
          {warning}
          {controls.backup && <Row>{downloadButton}</Row>}
        </Header>
        <Sections {...props} />
      </>
    );
  const tabButton = (name: string, words: string) => (
    <Button aria-pressed={tab === name} data-tab={name} onClick={() => setTab(name)}>
      {words}
    </Button>
  );
  const bar = (
    <>
      <ControlBar {...props}>
        <div class="tw-tabs">
          {tabButton("class", t("Students"))}
          {tabButton("lesson", t("Lesson"))}
        </div>
      </ControlBar>
      {warning}
    </>
  );
  return (
    <>
      <Header {...props} status="" bar={bar} />
      <DeskTools {...props} />
      <div class="tw-desk" data-panel="class" hidden={tab !== "class"}>
        <Grid {...props} />
        <div class="tw-root tw-lesson tw-paper tw-link">
          <h2>{t("The students' link")}</h2>
          <Invitation link={controls.link} />
        </div>
        <div class="tw-root tw-lesson tw-paper tw-settings">
          <Row>
            <Setting {...props} name="free" label={t("Let students show answers")} />
            <Setting {...props} name="locked" label={t("Lock the class")} />
            {deleted_at && <Setting {...props} name="names" label={t("Ask for names")} />}
          </Row>
          {deleted_at && <BinderTerms ends={deleted_at} />}
          <Row>
            {downloadButton}
            <RequestButton channel={channel} request={{ type: "print", key: false }}>
              {t("Worksheet")}
            </RequestButton>
            <RequestButton channel={channel} request={{ type: "print", key: true }}>
              {t("Answer key")}
            </RequestButton>
            <SignOut />
            <ConfirmButton
              label={t("End the class")}
              question={t("End it for everyone?")}
              onConfirm={() => ask(channel, { type: "end" })}
            />
          </Row>
        </div>
      </div>
      <div data-panel="lesson" hidden={tab !== "lesson"}>
        <Sections {...props} />
      </div>
    </>
  );
}

function ControlBar({ children, ...props }: TeacherProps & { children: ComponentChildren }) {
  const { lesson, channel, controls } = props;
  const { paused, deleted_at } = controls;
  return (
    <>
      <Row class="tw-controls">
        {children}
        {lesson.phase === "waiting" && (
          <RequestButton primary channel={channel} request={{ type: "start" }}>
            {t("Start the lesson")}
          </RequestButton>
        )}
        {lesson.phase === "open" && (
          <RequestButton
            primary={paused}
            channel={channel}
            request={{ type: "switch", name: "paused", on: !paused }}
          >
            {paused ? t("Go on") : t("Pause")}
          </RequestButton>
        )}
        <HoldSelect {...props} />
        <Setting {...props} name="anonymous" label={t("Hide names")} />
        <ProjectorButton />
        <b role="status">{t("Here now: {n:student}.", { n: present(controls).length })}</b>
      </Row>
      <Claims {...props} />
      {deleted_at && <BinderLastCall ends={deleted_at} />}
    </>
  );
}

function HoldSelect({ controls, channel }: TeacherProps) {
  const [held, setHeld] = useStateUntil(String(controls.held ?? ""), [controls]);
  const hold = (value: string) => {
    setHeld(value);
    ask(channel, { type: "hold", section: value ? Number(value) : null });
  };
  const stops = controls.sections.map((section, n): [string, string] => [
    String(n),
    n ? t("Hold at “{section}”", { section }) : t("Hold at the introduction"),
  ]);
  return (
    <Select
      label={t("How far students can go")}
      choices={[["", t("The whole lesson")], ...stops]}
      value={held}
      onChange={hold}
    />
  );
}

interface SettingProps extends TeacherProps {
  name: "anonymous" | "free" | "locked" | "names";
  label: string;
}

function Setting({ name, label, controls, channel }: SettingProps) {
  const [isOn, setOn] = useStateUntil(controls[name], [controls]); // until the next frame
  const change = (on: boolean) => {
    setOn(on);
    ask(channel, name === "names" ? { type: "names", on } : { type: "switch", name, on });
  };
  return (
    <Switch checked={isOn} onChange={change}>
      {label}
    </Switch>
  );
}
