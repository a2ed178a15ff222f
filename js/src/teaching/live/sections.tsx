// A lesson, one section at a time. The others are only hidden, so their games and boxes go on.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lesson } from "../../protocol/live";
import { browserStore } from "../../transport/store";
import { Button } from "../../ui/controls";
import { t } from "../../ui/words";
import { sectionKey } from "../keeper";
import { Cover, Marker, Sign } from "./art";
import { LessonParts } from "./lesson_parts";
import { blocksIn, type ClassProps, frameOf, present, useFrames } from "./props";

interface Section {
  /** Its number in the lesson. What comes before any heading is 0. */
  id: number;
  heading: string;
  parts: Lesson["parts"];
}

function sectionsOf({ lesson, modelOf }: ClassProps): Section[] {
  const sections: Section[] = [{ id: 0, heading: t("Introduction"), parts: [] }];
  for (const part of lesson.parts) {
    if ("html" in part && part.heading !== undefined)
      sections.push({ id: sections.length, heading: part.heading, parts: [] });
    sections[sections.length - 1].parts.push(part);
  }
  // Prose that follows a pool speaks of it as "the box above", so the pool stays in sight.
  sections.forEach(({ parts }, id) => {
    const block = blocksIn(sections[id - 1]?.parts ?? []).at(-1);
    if (block !== undefined && frameOf(modelOf(block))?.kind === "pool" && !blocksIn(parts).length)
      parts.splice(1, 0, { block });
  });
  return sections.filter(({ parts }) => parts.length);
}

/** Whether all of a section's questions and experiments are done, if it has any. */
function isDone({ parts }: Section, { modelOf }: ClassProps): boolean {
  const done = blocksIn(parts).flatMap((block) => {
    const frame = frameOf(modelOf(block));
    if (frame?.kind === "question") return [["right", "noted"].includes(frame.verdict)];
    return frame?.kind === "experiment" ? [frame.series[0].trials > 0] : [];
  });
  return done.length > 0 && done.every(Boolean);
}

/** The section that the reader last turned to. A class keeps it, or on a site the browser does. */
function usePlace({ lesson, channel }: ClassProps): [number, (section: number) => void] {
  const [place, setPlace] = useState(
    () => lesson.section ?? Number(browserStore.read(sectionKey())),
  );
  const turn = (section: number) => {
    setPlace(section);
    if (!lesson.scope) browserStore.update(sectionKey(), () => String(section));
    else if (lesson.phase !== "ended") channel.post({ type: "turn", section });
  };
  return [place, turn];
}

export function Sections(props: ClassProps) {
  const { lesson } = props;
  const isFollowing = !lesson.teacher && lesson.phase === "open";
  const held = (isFollowing && lesson.held) || 0;
  const [place, setPlace] = usePlace(props);
  const shown = useRef<HTMLElement>(null);
  useFrames(props);

  const sections = sectionsOf(props);
  const at = Math.max(0, sections.filter(({ id }) => id <= place).length - 1);
  const turn = (n: number) => setPlace(sections[n].id);
  const first = useRef(at);
  useLayoutEffect(() => {
    if (at === first.current) return;
    first.current = -1;
    shown.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [at]);
  const here = lesson.teacher ? present(lesson.teacher) : [];
  const isLast = at >= sections.length - 1;
  const count = sections.length + held;
  return (
    <div class="tw-parts" inert={isFollowing && lesson.paused}>
      <nav class="tw-root tw-lesson tw-track" aria-label={t("Sections")} hidden={count < 2}>
        {sections.map((section, n) => (
          <Step
            section={section}
            number={n + 1}
            isHere={n === at}
            isDone={isDone(section, props)}
            students={here.filter((each) => each.section === section.id).length}
            onClick={() => turn(n)}
          />
        ))}
        {Array.from({ length: held }, () => (
          <span class="tw-step" />
        ))}
      </nav>
      {sections.map(({ id, heading, parts }, n) => (
        <section
          key={id}
          ref={n === at ? shown : undefined}
          class="tw-paper"
          tabIndex={-1}
          aria-label={heading}
          data-section={id}
          hidden={n !== at}
        >
          {id === 0 && <Cover lesson={lesson} />}
          <LessonParts {...props} parts={parts} />
        </section>
      ))}
      <p class="tw-held" role="status" hidden={!(held && isLast)}>
        {t("Your teacher will open the next part.")}
      </p>
      <div class="tw-root tw-lesson tw-turns" hidden={count < 2 || !sections.length}>
        <Button disabled={!at} onClick={() => turn(at - 1)}>
          {t("Back")}
        </Button>
        <span>{t("{number} of {count}", { number: at + 1, count })}</span>
        <Button primary disabled={isLast} onClick={() => turn(at + 1)}>
          {t("Next")}
        </Button>
      </div>
    </div>
  );
}

interface StepProps {
  section: Section;
  number: number;
  isHere: boolean;
  isDone: boolean;
  /** How many are there, for the teacher. */
  students: number;
  onClick: () => void;
}

/** A square of the track. The reader's pawn stands on their section's. */
function Step({ section: { id, heading }, number, isHere, isDone, students, onClick }: StepProps) {
  return (
    <button
      type="button"
      class="tw-step"
      title={heading}
      aria-current={isHere ? "step" : undefined}
      data-step={id}
      onClick={onClick}
    >
      {isHere ? <Marker /> : number}
      <span> {heading} </span>
      {students > 0 && (
        <b role="img" aria-label={t("Here now: {n:student}.", { n: students })}>
          {students}
        </b>
      )}
      {isDone && <Sign mark="right" label={t("done")} />}
    </button>
  );
}
