// For the teacher: who is here, and how far they are.

import type { Progress } from "../../protocol/live";
import { t } from "../../ui/words";
import { Meter } from "../parts";
import { RequestButton } from "../requests";
import type { TeacherProps } from "./props";

export function Roster(props: TeacherProps) {
  const { students } = props.controls;
  return (
    <ul class="tw-roster" aria-label={t("Students")} hidden={!students.length}>
      {students.map((student) => (
        <Student key={student.id} student={student} {...props} />
      ))}
    </ul>
  );
}

function Student({ student, controls, channel }: TeacherProps & { student: Progress }) {
  const { id, name, away, removed, done } = student;
  const { tasks, sections } = controls;
  const notes = [
    removed ? t("removed") : away && t("away"),
    t("{done} of {tasks} done", { done, tasks }),
    sections[student.section],
  ];
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <Meter share={done / Math.max(1, tasks)} />
        <span class="tw-note">{notes.filter(Boolean).join(" · ")}</span>
      </div>
      <RequestButton
        channel={channel}
        request={{ type: "remove", student: id, removed: !removed }}
        aria-label={removed ? t("Bring back {name}", { name }) : t("Remove {name}", { name })}
      >
        {removed ? t("Bring back") : t("Remove")}
      </RequestButton>
    </li>
  );
}
