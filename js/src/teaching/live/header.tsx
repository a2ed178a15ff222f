import type { ComponentChildren } from "preact";
import { flag } from "../../ui/controls";
import { LanguagePicker } from "../../ui/language";
import { Notice } from "../../ui/notice";
import type { ClassProps } from "./props";

interface Props extends ClassProps {
  status: string;
  /** It stays in sight while the lesson scrolls, as the status does. */
  bar?: ComponentChildren;
  children: ComponentChildren;
}

/** The top of a class's page, for the teacher or a student. */
export function Header({ lesson, channel, status, bar, children }: Props) {
  return (
    <>
      <div class="tw-root tw-lesson tw-bar">
        {bar}
        <p class="tw-banner" role="status">
          {status}
        </p>
        <Notice channel={channel} />
      </div>
      <div class="tw-root tw-lesson tw-top" data-waiting={flag(channel.waiting)}>
        <div class="tw-titled">
          <h1>{lesson.title}</h1>
          <LanguagePicker model={channel.model} />
        </div>
        {children}
      </div>
    </>
  );
}
