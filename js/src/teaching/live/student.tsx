// A student's page: the form on which they join, and then the lesson.

import { useLayoutEffect } from "preact/hooks";
import type { Lesson } from "../../protocol/live";
import { forgetTeacher, stored } from "../../transport/tokens";
import { useAutofocus } from "../../ui/hooks";
import { t } from "../../ui/words";
import { ConfirmButton, Entry } from "../forms";
import { Row } from "../parts";
import { ask, RequestButton } from "../requests";
import { Header } from "./header";
import type { ClassProps } from "./props";
import { Sections } from "./sections";

function status({ phase, paused }: Lesson): string {
  if (phase === "ended") return t("This class has ended. Your result codes still work.");
  if (phase === "removed") return t("Your teacher has removed you from this class.");
  if (phase === "waiting") return t("You are in. Your teacher will start the lesson.");
  return paused ? t("Your teacher has paused the class.") : "";
}

function leave(): void {
  stored(true, "");
  location.reload();
}

export function StudentPage(props: ClassProps) {
  const { phase, name, names, parts, scope } = props.lesson;
  const hasJoined = Boolean(name);
  useLayoutEffect(() => {
    if (hasJoined) forgetTeacher();
  }, [hasJoined]);
  return (
    <>
      <Header {...props} status={status(props.lesson)} isWelcome={phase !== "open"}>
        {phase === "joining" && (names ? <NameForm {...props} /> : <AliasForm {...props} />)}
        {hasJoined && phase !== "ended" && (
          <Row class="tw-who">
            <bdi>{name}</bdi>
            <ConfirmButton
              label={t("That is not me")}
              question={t("Join as someone else?")}
              onConfirm={leave}
            />
          </Row>
        )}
      </Header>
      {(phase === "open" || parts.length > 0) && <Sections key={scope} {...props} />}
    </>
  );
}

function NameForm({ channel }: ClassProps) {
  const box = useAutofocus<HTMLInputElement>();
  const join = () => ask(channel, { type: "join", name: box.current?.value ?? "" });
  return (
    <div>
      <Entry label={t("Name")} action={t("Join")} onSubmit={join}>
        <input ref={box} class="tw-field" maxLength={60} autocomplete="off" />
      </Entry>
      <p class="tw-note">{t("Leave it empty to get an alias.")}</p>
    </div>
  );
}

function AliasForm({ channel }: ClassProps) {
  const button = useAutofocus<HTMLButtonElement>();
  return (
    <div>
      <Row>
        <RequestButton ref={button} primary channel={channel} request={{ type: "join", name: "" }}>
          {t("Join")}
        </RequestButton>
      </Row>
      <p class="tw-note">{t("You will get an alias. Nobody is asked for a name here.")}</p>
    </div>
  );
}
