// The page of a lesson: a student's, the teacher's, or the one that the teacher projects.

import type { ClassFrame, Request } from "../../protocol/live";
import { useSession } from "../../transport/hooks";
import type { SocketModel } from "../../transport/socket_model";
import { isProjector } from "../../transport/tokens";
import { t } from "../../ui/words";
import { Projector } from "./projector";
import { StudentPage } from "./student";
import { TeacherPage } from "./teacher";

interface Props {
  model: SocketModel;
  modelOf: (block: number) => SocketModel;
}

export function ClassPage({ model, modelOf }: Props) {
  const silent = t("The server is not answering.");
  const { frame, channel } = useSession<ClassFrame, Request>(model, { silent, stopped: silent });
  const props = { lesson: frame.lesson, channel, modelOf };
  const controls = frame.lesson.teacher;
  if (!controls) return <StudentPage {...props} />;
  const Page = isProjector() ? Projector : TeacherPage;
  return <Page {...props} controls={controls} />;
}
