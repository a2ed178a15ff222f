import type { ComponentChildren } from "preact";
import { classes, flag } from "../../ui/controls";
import { LanguagePicker } from "../../ui/language";
import { Notice } from "../../ui/notice";
import { Meadow } from "./art";
import type { ClassProps } from "./props";

interface Props extends ClassProps {
  status: string;
  /** Before and after the lesson, the header is a card with a picture. */
  isWelcome?: boolean;
  /** It stays in sight while the lesson scrolls, as the status does. */
  bar?: ComponentChildren;
  children?: ComponentChildren;
}

/** The top of a class's page, for the teacher or a student. */
export function Header({ lesson, channel, status, isWelcome, bar, children }: Props) {
  const news = (
    <>
      <p class="tw-banner" role="status">
        {status}
      </p>
      <Notice channel={channel} />
    </>
  );
  return (
    <>
      <div
        class={classes("tw-root tw-lesson tw-top", isWelcome && "tw-paper tw-welcome")}
        data-waiting={flag(channel.waiting)}
      >
        {isWelcome && <Meadow phase={lesson.phase} />}
        <h1>{[lesson.teacher?.label, lesson.title].filter(Boolean).join(" · ")}</h1>
        {isWelcome && news}
        {children}
        <LanguagePicker model={channel.model} />
      </div>
      {!isWelcome && (
        <div class="tw-root tw-lesson tw-bar">
          {bar}
          {news}
        </div>
      )}
    </>
  );
}
