// For the teacher: saying who is who.

import { useState } from "preact/hooks";
import type { ClaimView, Progress } from "../../protocol/live";
import { Button, Select } from "../../ui/controls";
import { t } from "../../ui/words";
import { ConfirmButton } from "../forms";
import { Row } from "../parts";
import { ask } from "../requests";
import type { TeacherProps } from "./props";

/** The students who ask to come back. */
export function Claims(props: TeacherProps) {
  return (
    <div class="tw-claims" aria-live="polite">
      {props.controls.claims.map((claim) => (
        <ClaimRow key={claim.number} claim={claim} {...props} />
      ))}
    </div>
  );
}

function ClaimRow({ claim, controls, channel }: TeacherProps & { claim: ClaimView }) {
  const [id, setId] = useState(claim.student ?? 0);
  const student = controls.students.find((each) => each.id === id);
  // A second tap would fall on the next claim, which has moved up.
  const settle = (person: number | null) => (event: MouseEvent) =>
    event.detail < 2 && ask(channel, { type: "settle", claim: claim.number, person });
  return (
    <Row class="tw-claim">
      <b class="tw-ticket">{claim.number}</b>
      {student?.removed ? (
        <span>
          {t("Someone asks to use the device of {name}, whom you removed.", { name: student.name })}
        </span>
      ) : (
        <StudentSelect
          label={
            claim.name
              ? t("“{name}” asks for the work of", { name: claim.name })
              : t("Someone asks for the work of")
          }
          students={controls.students}
          value={id}
          onChange={setId}
        />
      )}
      <Button primary disabled={!student} onClick={settle(id)}>
        {t("Let them in")}
      </Button>
      <Button onClick={settle(null)}>{t("Refuse")}</Button>
      {student && !student.away && !student.removed && (
        <span>
          {t("{name} is on another device, which will be signed out.", { name: student.name })}
        </span>
      )}
    </Row>
  );
}

/** Gives a student's work to another, who is the same person. */
export function MergeForm({ student, controls, channel }: TeacherProps & { student: Progress }) {
  const [into, setInto] = useState(0);
  const others = controls.students.filter(({ id, removed }) => id !== student.id && !removed);
  const other = others.find(({ id }) => id === into);
  if (student.removed || !others.length) return null;
  return (
    <Row>
      <StudentSelect
        label={t("The same person as")}
        students={others}
        value={into}
        onChange={setInto}
      />
      {other && (
        <ConfirmButton
          label={t("Join their work")}
          question={t("All of it will be under “{name}”, for good. Join it?", { name: other.name })}
          onConfirm={() => ask(channel, { type: "merge", student: student.id, into })}
        />
      )}
    </Row>
  );
}

interface SelectProps {
  label: string;
  students: Progress[];
  /** A student's id, or 0 for none. */
  value: number;
  onChange: (id: number) => void;
}

function StudentSelect({ label, students, ...rest }: SelectProps) {
  const here = students.filter(({ removed }) => !removed);
  const choices = here.map(({ id, name }): [number, string] => [id, name]);
  return (
    <label class="tw-row">
      <span>{label}</span>
      <Select choices={[[0, "…"], ...choices]} {...rest} />
    </label>
  );
}
