import type { Origin } from "../../protocol/hosts";
import type { Controls, Lesson, Request } from "../../protocol/live";
import type { Join } from "../../protocol/session";
import type { Channel } from "../../transport/channel";

/** What the parts of a class's page are given. */
export interface ClassProps {
  lesson: Lesson;
  channel: Channel<Request | Join | Origin>;
}

export interface TeacherProps extends ClassProps {
  controls: Controls;
}
