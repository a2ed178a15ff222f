// The lessons that the teacher can begin, and the classes that they have had.

import { useLayoutEffect, useState } from "preact/hooks";
import type { ClassRow, LessonCard, Listing as Listed, Request } from "../protocol/desk";
import { ConfirmButton } from "../teaching/forms";
import { Row } from "../teaching/parts";
import { ask, RequestButton } from "../teaching/requests";
import { useReplies } from "../transport/hooks";
import { Button } from "../ui/controls";
import { t } from "../ui/words";
import { type DeskProps, particulars } from "./props";

const PAGE = 5; // classes that are listed at first

interface Props extends DeskProps {
  /** Students are in a class, which another would end. */
  isTeaching: boolean;
}

export function Listing(props: Props) {
  const { channel } = props;
  const [{ lessons, classes = [] }, setListed] = useState<Listed>({});
  const [isWhole, setWhole] = useState(false);
  useReplies<Listed>(channel, (reply) => setListed((before) => ({ ...before, ...reply })));
  useLayoutEffect(() => channel.send({ type: "browse" }), [channel]);
  if (!lessons) return null;
  return (
    <div class="tw-home-listing">
      {classes.length > 0 && <h2>{t("Your classes")}</h2>}
      <ul class="tw-home-classes" hidden={!classes.length}>
        {classes.slice(0, isWhole ? undefined : PAGE).map((row) => (
          <PastClass key={row.name} row={row} {...props} />
        ))}
      </ul>
      {!isWhole && classes.length > PAGE && (
        <Button onClick={() => setWhole(true)}>{t("Show all {n}", { n: classes.length })}</Button>
      )}
      <h2>{t("Begin a class")}</h2>
      <ul class="tw-home-lessons">
        {lessons.map((lesson) => (
          <Lesson key={lesson.name} lesson={lesson} {...props} />
        ))}
      </ul>
    </div>
  );
}

/** A button that puts another class in place of this one, and asks first if it has students. */
function Replace(props: Props & { label: string; request: Request }) {
  const { channel, isTeaching, label, request } = props;
  const send = () => ask(channel, request);
  if (!isTeaching) return <Button onClick={send}>{label}</Button>;
  return <ConfirmButton label={label} question={t("End the current class?")} onConfirm={send} />;
}

function Lesson({ lesson, ...props }: Props & { lesson: LessonCard }) {
  return (
    <li>
      <img src={lesson.picture} alt="" />
      <h3>{lesson.title}</h3>
      <p>{lesson.summary}</p>
      <Row>
        <Replace {...props} label={t("Begin")} request={{ type: "begin", lesson: lesson.name }} />
        <RequestButton channel={props.channel} request={{ type: "preview", lesson: lesson.name }}>
          {t("Preview")}
        </RequestButton>
      </Row>
    </li>
  );
}

function remark({ state, can_reopen, lesson }: ClassRow): string {
  if (state === "running") return t("Running now");
  if (state === "damaged") return t("Damaged, or from a newer version");
  if (!can_reopen) return t("To open {file}, start with that lesson.", { file: lesson });
  return state === "ended" ? "" : t("Not finished");
}

function PastClass({ row, ...props }: Props & { row: ClassRow }) {
  const { channel } = props;
  const { name, state } = row;
  return (
    <li>
      <input
        class="tw-field"
        aria-label={t("Label")}
        placeholder={t("Label")}
        maxLength={40}
        defaultValue={row.label}
        onChange={({ currentTarget: { value: text } }) =>
          ask(channel, { type: "label", name, text })
        }
      />
      <div>
        <b>{row.title || name}</b>
        <span>{state !== "damaged" && particulars(row)}</span>
        <i>{remark(row)}</i>
      </div>
      <Row>
        {state !== "running" && row.can_reopen && (
          <Replace {...props} label={t("Reopen")} request={{ type: "reopen", name }} />
        )}
        <RequestButton channel={channel} request={{ type: "export", name }}>
          {t("Download")}
        </RequestButton>
        {state !== "running" && (
          <ConfirmButton
            label={t("Delete")}
            question={t("Delete all its work for good?")}
            onConfirm={() => ask(channel, { type: "delete", name })}
          />
        )}
      </Row>
    </li>
  );
}
