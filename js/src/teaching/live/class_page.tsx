// The page of a lesson: who is reading it, and then its prose and blocks.

import type { ClassFrame, Request } from "../../protocol/live";
import { useSession } from "../../transport/hooks";
import type { SocketModel } from "../../transport/socket_model";
import { t } from "../../ui/words";
import { LessonParts } from "./lesson_parts";
import { StudentHeader } from "./student";
import { TeacherHeader } from "./teacher";

interface Props {
  model: SocketModel;
  modelOf: (block: number) => SocketModel;
}

export function ClassPage({ model, modelOf }: Props) {
  const silent = t("The server is not answering.");
  const { frame, channel } = useSession<ClassFrame, Request>(model, { silent, stopped: silent });
  const { lesson } = frame;
  const isFollowing = !lesson.teacher && lesson.phase === "open";
  return (
    <>
      {lesson.teacher ? (
        <TeacherHeader lesson={lesson} channel={channel} controls={lesson.teacher} />
      ) : (
        <StudentHeader lesson={lesson} channel={channel} />
      )}
      <div class="tw-parts" inert={isFollowing && lesson.paused}>
        <LessonParts key={lesson.scope} lesson={lesson} channel={channel} modelOf={modelOf} />
      </div>
      <p class="tw-held" hidden={!(isFollowing && lesson.held)}>
        {t("Your teacher will open the next part.")}
      </p>
    </>
  );
}
