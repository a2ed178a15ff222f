// A question: a box or some choices, and what Python says to the reply.

import { useState } from "preact/hooks";
import type { QuestionFrame } from "../protocol/blocks";
import { useReplies } from "../transport/hooks";
import { Button } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { Notice } from "../ui/notice";
import { t } from "../ui/words";
import { useDraft } from "./draft";
import { Entry, TextBox } from "./forms";
import { MyWork } from "./my_work";
import { Drawer, Row, typeset } from "./parts";
import { ask, type BlockProps, RequestButton, scopeOf } from "./requests";

type Props = BlockProps<QuestionFrame>;

export function Question(props: Props) {
  const { frame, channel } = props;
  const { title, verdict, solution, maths } = frame;
  return (
    <div class="tw-card" role="group" aria-label={title}>
      <b class="tw-prompt" {...typeset(title, maths)} />
      {frame.several && <div class="tw-note">{t("Pick all that are right.")}</div>}
      {frame.hint && <div class="tw-note">{frame.hint}</div>}
      {frame.choices.length ? <Choices {...props} /> : <TypedAnswer {...props} />}
      <Notice channel={channel} />
      <Feedback {...props} />
      <div class="tw-feedback" role="status" {...typeset(solution, maths)} />
      <Row class="tw-after">
        {verdict === "wrong" && !solution && !frame.locked && (
          <RequestButton channel={channel} request={{ type: "reveal" }}>
            {t("Show the answer")}
          </RequestButton>
        )}
        {verdict && (
          <Drawer title={t("My work")}>
            <Row>
              <MyWork channel={channel} />
            </Row>
          </Drawer>
        )}
      </Row>
    </div>
  );
}

function Choices({ frame: { choices, several, given, maths }, channel }: Props) {
  const [picks, setPicks] = useStateUntil(several ? given.split("\n") : [given], [given]);
  const reply = (text: string) => ask(channel, { type: "reply", text });
  const toggle = (text: string) =>
    setPicks(picks.includes(text) ? picks.filter((each) => each !== text) : [...picks, text]);
  const check = () => reply(choices.filter((text) => picks.includes(text)).join("\n"));
  return (
    <Row>
      {choices.map((text) => (
        <Button
          key={text}
          class="tw-choice"
          aria-pressed={picks.includes(text)}
          onClick={() => (several ? toggle(text) : reply(text))}
          {...typeset(text, maths)}
        />
      ))}
      {several && (
        <Button primary onClick={check}>
          {t("Check")}
        </Button>
      )}
    </Row>
  );
}

function TypedAnswer({ frame: { key, given, written, guess }, channel }: Props) {
  const [text, setText] = useDraft(scopeOf(channel), key, given);
  const [label, action] = written
    ? [t("Your answer"), t("Hand in")]
    : guess
      ? [t("Your guess"), t("Keep my guess")]
      : [t("Your answer"), t("Check")];
  const kind = written ? { rows: 3, maxLength: 2000, spellcheck: true } : { maxLength: 100 };
  return (
    <Entry label={label} action={action} onSubmit={() => ask(channel, { type: "reply", text })}>
      <TextBox value={text} onChange={setText} {...kind} />
    </Entry>
  );
}

/** It is hidden after a refusal, so that an earlier verdict cannot pass for this reply's. */
function Feedback({ frame: { verdict, words, read, maths }, channel }: Props) {
  const [isRefused, setRefused] = useState(false);
  useReplies(channel, ({ accepted, failed }) => {
    if (accepted || failed) setRefused(Boolean(failed));
  });
  return (
    <>
      <div
        class="tw-feedback"
        role="status"
        hidden={isRefused}
        data-verdict={verdict}
        data-again={t("Try again.")}
        {...typeset(words, maths)}
      />
      <div class="tw-note" hidden={isRefused}>
        {read}
      </div>
    </>
  );
}
