// For the teacher: all that one student has done.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Progress, TaskWork, WorkReply } from "../../protocol/live";
import { useReplies } from "../../transport/hooks";
import { t } from "../../ui/words";
import { Row, typeset } from "../parts";
import { RequestButton } from "../requests";
import { Sign } from "./art";
import { MergeForm } from "./people";
import type { TeacherProps } from "./props";

export function StudentWork({ student, ...props }: TeacherProps & { student: Progress }) {
  const { controls, channel } = props;
  const { id, name, removed, tries } = student;
  const [work, setWork] = useState<TaskWork[]>([]);
  useReplies<Partial<WorkReply>>(
    channel,
    (reply) => reply.student === id && setWork(reply.work ?? []),
  );
  useLayoutEffect(() => channel.send({ type: "inspect", student: id }), [id, tries]);
  return (
    <div class="tw-root tw-lesson">
      <ol class="tw-work">
        {controls.tasks.map(({ title, maths }, n) => (
          <li>
            <b {...typeset(title, maths)} />
            {work[n] && <Tries work={work[n]} />}
          </li>
        ))}
      </ol>
      <Row>
        <RequestButton
          channel={channel}
          request={{ type: "remove", student: id, removed: !removed }}
          aria-label={removed ? t("Bring back {name}", { name }) : t("Remove {name}", { name })}
        >
          {removed ? t("Bring back") : t("Remove")}
        </RequestButton>
      </Row>
      <MergeForm student={student} {...props} />
    </div>
  );
}

function Tries({ work: { trials, samples, replies } }: { work: TaskWork }) {
  const count =
    samples === undefined
      ? trials > 0 && t("{n:trial}", { n: trials })
      : t("{n:sample}", { n: samples });
  if (!count && !replies.length) return <div class="tw-note">{t("not yet")}</div>;
  return (
    <>
      {count && (
        <p>
          <Sign mark="tried" />
          {count}
        </p>
      )}
      {replies.map(({ text, mark, was_shown }) => (
        <p>
          <Sign mark={mark} />
          <bdi>{text}</bdi>
          {was_shown && <i class="tw-note">{t("after seeing the answer")}</i>}
        </p>
      ))}
    </>
  );
}
