// How a student joins a class, comes back to it, or hands their device to the next.

import { useLayoutEffect, useState } from "preact/hooks";
import { useReplies } from "../../transport/hooks";
import { keyFor, stored } from "../../transport/tokens";
import { Button } from "../../ui/controls";
import { useAutofocus } from "../../ui/hooks";
import { t } from "../../ui/words";
import { ConfirmButton, Entry } from "../forms";
import { Row } from "../parts";
import { ask, RequestButton } from "../requests";
import type { ClassProps } from "./props";

/** A browser has one student, so a tab reloads when another has joined or left. */
export function useOneStudent(): void {
  useLayoutEffect(() => {
    const follow = ({ key }: StorageEvent) => key === keyFor() && location.reload();
    const reload = ({ persisted }: PageTransitionEvent) => persisted && location.reload();
    addEventListener("storage", follow);
    addEventListener("pageshow", reload);
    return () => {
      removeEventListener("storage", follow);
      removeEventListener("pageshow", reload);
    };
  }, []);
}

export function Joining(props: ClassProps) {
  const { lesson, channel } = props;
  const [namesake, setNamesake] = useState("");
  const [isBack, setBack] = useState(false);
  useReplies(channel, (reply) => setNamesake(reply.namesake ?? ""));
  if (lesson.claim) return <Waiting {...props} />;
  if (namesake) return <Namesake {...props} name={namesake} onCancel={() => setNamesake("")} />;
  const join = (name: string) => ask(channel, { type: "join", name });
  const claim = (name: string) => ask(channel, { type: "claim", name });
  return (
    <div class="tw-joining">
      {isBack ? (
        <NameForm
          key="back"
          label={lesson.names ? t("Your name or alias") : t("Your alias")}
          action={t("Ask my teacher")}
          note={t("Leave it empty if you have forgotten it.")}
          onSubmit={claim}
        />
      ) : lesson.names ? (
        <NameForm
          label={t("Name")}
          action={t("Join")}
          note={t("Leave it empty to get an alias.")}
          onSubmit={join}
        />
      ) : (
        <AliasForm onSubmit={() => join("")} />
      )}
      <Row>
        <Button onClick={() => setBack(!isBack)}>
          {isBack ? t("Cancel") : t("I was in this class before")}
        </Button>
      </Row>
    </div>
  );
}

interface NameFormProps {
  label: string;
  action: string;
  note: string;
  onSubmit: (name: string) => void;
}

function NameForm({ note, onSubmit, ...words }: NameFormProps) {
  const box = useAutofocus<HTMLInputElement>();
  return (
    <div>
      <Entry {...words} onSubmit={() => onSubmit(box.current?.value ?? "")}>
        <input ref={box} class="tw-field" maxLength={60} autocomplete="off" />
      </Entry>
      <p class="tw-note">{note}</p>
    </div>
  );
}

function AliasForm({ onSubmit }: { onSubmit: () => void }) {
  return (
    <div>
      <Row>
        <Button ref={useAutofocus<HTMLButtonElement>()} primary onClick={onSubmit}>
          {t("Join")}
        </Button>
      </Row>
      <p class="tw-note">{t("You will get an alias. Nobody is asked for a name here.")}</p>
    </div>
  );
}

function Namesake(props: ClassProps & { name: string; onCancel: () => void }) {
  const { name, channel, onCancel } = props;
  return (
    <div class="tw-joining">
      <p role="status">{t("{name} is already in this class. Is that you?", { name })}</p>
      <Row>
        <RequestButton
          ref={useAutofocus<HTMLButtonElement>()}
          primary
          channel={channel}
          request={{ type: "claim", name }}
        >
          {t("Yes, bring back my work")}
        </RequestButton>
        <RequestButton channel={channel} request={{ type: "join", name, is_new: true }}>
          {t("No, we have the same name")}
        </RequestButton>
        <Button onClick={onCancel}>{t("Cancel")}</Button>
      </Row>
    </div>
  );
}

function Waiting({ lesson, channel }: ClassProps) {
  return (
    <div class="tw-joining">
      <p role="status">
        {t("Show your teacher this number, and wait for them to let you in.")}
        <b class="tw-ticket">{lesson.claim}</b>
      </p>
      <Row>
        <RequestButton channel={channel} request={{ type: "claim" }}>
          {t("Cancel")}
        </RequestButton>
      </Row>
    </div>
  );
}

/** A removed student's device goes to another only if the teacher agrees. */
export function NotMe(props: ClassProps) {
  const { lesson, channel } = props;
  const leave = () => {
    if (lesson.phase === "removed") return ask(channel, { type: "claim", name: "" });
    stored(true, "");
    location.reload();
  };
  if (lesson.claim) return <Waiting {...props} />;
  return (
    <ConfirmButton
      label={t("That is not me")}
      question={t("Join as someone else?")}
      onConfirm={leave}
    />
  );
}
