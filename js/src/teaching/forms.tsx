// Boxes to type in, and a button that asks before it acts.

import type { ComponentChildren, TargetedEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Request } from "../protocol/blocks";
import type { Channel } from "../transport/channel";
import { useReplies } from "../transport/hooks";
import { Button } from "../ui/controls";
import { t } from "../ui/words";
import { Row } from "./parts";
import { ask } from "./requests";

interface TextBoxProps {
  value: string;
  onChange: (value: string) => void;
  /** With this, it has several lines. */
  rows?: number;
  maxLength?: number;
  placeholder?: string;
  onBlur?: () => void;
  spellcheck?: boolean;
}

export function TextBox({ onChange, rows, ...rest }: TextBoxProps) {
  const onInput = (event: TargetedEvent<HTMLInputElement | HTMLTextAreaElement>) =>
    onChange(event.currentTarget.value);
  const props = { class: "tw-field", onInput, spellcheck: false, ...rest };
  if (rows) return <textarea rows={rows} {...props} />;
  return <input type="text" autocomplete="off" autocapitalize="off" {...props} />;
}

interface EntryProps {
  label: string;
  /** The button's words. */
  action: string;
  onSubmit: () => void;
  children: ComponentChildren;
}

/** A labelled box and its button, which Enter presses too. */
export function Entry({ label, action, onSubmit, children }: EntryProps) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form class="tw-row tw-entry" onSubmit={submit}>
      <label>
        <span>{label}</span>
        {children}
      </label>
      <Button type="submit" primary>
        {action}
      </Button>
    </form>
  );
}

interface RequestEntryProps extends Pick<EntryProps, "label" | "action"> {
  channel: Channel<Request>;
  request: (text: string) => Request;
  rows?: number;
}

/** An entry that sends what is typed, and is emptied once Python has accepted that. */
export function RequestEntry({ channel, request, rows, ...words }: RequestEntryProps) {
  const [text, setText] = useState("");
  const isSent = useRef(false);
  useReplies(channel, ({ accepted }) => {
    if (accepted && isSent.current) setText("");
    isSent.current = false;
  });
  const submit = () => {
    if (isSent.current && channel.waiting) return; // or a double click adds twice
    isSent.current = true;
    ask(channel, request(text));
  };
  return (
    <Entry {...words} onSubmit={submit}>
      <TextBox value={text} onChange={setText} rows={rows} />
    </Entry>
  );
}

/** A button that asks before it acts. The focus goes to No, and then back to the button. */
export function ConfirmButton(props: { label: string; question: string; onConfirm: () => void }) {
  const [step, setStep] = useState<"unasked" | "asking" | "answered">("unasked");
  const focused = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (step !== "unasked") focused.current?.focus();
  }, [step]);
  const confirm = ({ detail }: MouseEvent) => {
    if (detail > 1) return; // Yes has appeared under a double click
    setStep("answered");
    props.onConfirm();
  };
  return (
    <Row>
      {step === "asking" ? (
        <>
          <span>{props.question}</span>
          <Button onClick={confirm}>{t("Yes")}</Button>
          <Button ref={focused} onClick={() => setStep("answered")}>
            {t("No")}
          </Button>
        </>
      ) : (
        <Button key="ask" ref={focused} onClick={() => setStep("asking")}>
          {props.label}
        </Button>
      )}
    </Row>
  );
}
