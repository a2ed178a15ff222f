// The page of a lesson: a student's, the teacher's, or the one that the teacher projects.

import { useMemo } from "preact/hooks";
import type { ClassFrame, Lesson, Request } from "../../protocol/live";
import { unpacked } from "../../transport/frames";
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
  /** The class has ended, though its last frame may not say so. */
  isLeftBehind: boolean;
}

export function ClassPage({ model, modelOf, isLeftBehind }: Props) {
  const silent = t("The server is not answering.");
  const { frame, channel } = useSession<ClassFrame, Request>(model, { silent, stopped: silent });
  const packed = model.get("_text"); // the parts and the picture come only when they change
  const text = useMemo(() => unpacked<Pick<Lesson, "parts" | "picture">>(packed), [packed]);
  const phase = isLeftBehind ? "ended" : frame.lesson.phase;
  const props = { lesson: { ...frame.lesson, ...text, phase }, channel, modelOf };
  const controls = frame.lesson.teacher;
  if (!controls) return <StudentPage {...props} />;
  const Page = isProjector() ? Projector : TeacherPage;
  return <Page {...props} controls={controls} />;
}
