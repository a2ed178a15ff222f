// For the teacher: a row for each student, and a column for each question, experiment or sampler.

import { useMemo, useState } from "preact/hooks";
import { Sheet } from "../../desk/sheet";
import type { Controls, Progress, Task } from "../../protocol/live";
import { flag } from "../../ui/controls";
import { locale, t } from "../../ui/words";
import { type Mark, Marker, markName, Sign } from "./art";
import { LessonParts } from "./lesson_parts";
import type { TeacherProps } from "./props";
import { StudentWork } from "./student_work";

const MARKS: Mark[] = ["right", "wrong", "tried", ""];

const headingOf = ({ sections }: Controls, section: number) =>
  sections[section] || t("Introduction");

/** By name, with any who were removed at the end. */
function inOrder(students: Progress[]): Progress[] {
  const { compare } = new Intl.Collator(locale, { numeric: true });
  return students
    .filter(({ name }) => name)
    .sort((a, b) => +a.removed - +b.removed || compare(a.name, b.name));
}

export function Grid(props: TeacherProps) {
  const { controls } = props;
  const { students } = controls;
  const [opened, open] = useState<{ student?: number; task?: Task }>({});
  const student = students.find(({ id }) => id === opened.student);
  const { task } = opened;
  return (
    <div class="tw-root tw-lesson tw-paper tw-overview">
      {students.length ? (
        <>
          <div class="tw-roster" role="group" aria-label={t("Students")}>
            <table>
              <Heads controls={controls} onOpen={(task) => open({ task })} />
              <tbody>
                {inOrder(students).map((each) => (
                  <StudentRow
                    key={each.id}
                    student={each}
                    place={headingOf(controls, each.section)}
                    onOpen={() => open({ student: each.id })}
                  />
                ))}
              </tbody>
            </table>
          </div>
          <Key />
        </>
      ) : (
        <div class="tw-nobody">
          <Marker />
          <p>{t("Students appear here as they join, with a mark for each question.")}</p>
        </div>
      )}
      {student && (
        <Sheet title={student.name} onClose={() => open({})}>
          <StudentWork {...props} student={student} />
        </Sheet>
      )}
      {task && (
        <Sheet title={headingOf(controls, task.section)} onClose={() => open({})}>
          <LessonParts {...props} parts={[{ block: task.block }]} />
        </Sheet>
      )}
    </div>
  );
}

function Heads({ controls, onOpen }: { controls: Controls; onOpen: (task: Task) => void }) {
  const { tasks, students } = controls;
  const sections = [...new Set(tasks.map(({ section }) => section))];
  const count = (n: number) => students.filter((each) => !each.removed && each.marks[n]).length;
  return (
    <thead>
      <tr>
        <td />
        {sections.map((section) => (
          <th scope="colgroup" colSpan={tasks.filter((task) => task.section === section).length}>
            <span title={headingOf(controls, section)}>{headingOf(controls, section)}</span>
          </th>
        ))}
      </tr>
      <tr>
        <td />
        {tasks.map((task, n) => (
          <th scope="col">
            <button
              type="button"
              class="tw-step"
              title={task.title}
              aria-label={`${n + 1}. ${task.title}`}
              onClick={() => onOpen(task)}
            >
              {n + 1}
            </button>
            <small>{count(n)}</small>
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** A large class has thousands of cells, so a row is drawn only when it changes. */
function StudentRow(props: { student: Progress; place: string; onOpen: () => void }) {
  const { name, away, removed, marks } = props.student;
  const note = removed
    ? t("removed")
    : [away && t("away"), props.place].filter(Boolean).join(" · ");
  return useMemo(
    () => (
      <tr data-away={flag(away || removed)}>
        <th scope="row">
          <button type="button" onClick={props.onOpen}>
            <bdi>{name}</bdi> <span class="tw-note">{note}</span>
          </button>
        </th>
        {marks.map((mark) => (
          <td>
            <Sign mark={mark} />
          </td>
        ))}
      </tr>
    ),
    [name, note, marks.join()],
  );
}

function Key() {
  return (
    <div class="tw-row tw-key tw-note">
      {MARKS.map((mark) => (
        <span aria-hidden="true">
          <Sign mark={mark} /> {markName(mark)}
        </span>
      ))}
      <span>{t("Press a name for that student's work, or a number for everyone's replies.")}</span>
    </div>
  );
}
