// A student's page: the form on which they join, and then the lesson.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Lesson } from "../../protocol/live";
import { forgetTeacher } from "../../transport/tokens";
import { Button } from "../../ui/controls";
import { t } from "../../ui/words";
import { Row } from "../parts";
import { Header } from "./header";
import { Joining, NotMe, useOneStudent } from "./joining";
import type { ClassProps } from "./props";
import { Sections } from "./sections";

function status({ phase, paused }: Lesson): string {
  if (phase === "ended") return t("This class has ended. Your result codes still work.");
  if (phase === "removed") return t("Your teacher has removed you from this class.");
  if (phase === "waiting") return t("You are in. Your teacher will start the lesson.");
  return paused ? t("Your teacher has paused the class.") : "";
}

export function StudentPage(props: ClassProps) {
  const { phase, name, parts, scope } = props.lesson;
  const hasJoined = Boolean(name);
  // The next class may pick up this tablet, so an ended class's answers are put out of sight.
  const [isWanted, setIsWanted] = useState(false);
  const isFolded = phase === "ended" && parts.length > 0 && !isWanted;
  useOneStudent();
  useLayoutEffect(() => {
    if (hasJoined) forgetTeacher();
  }, [hasJoined]);
  return (
    <>
      <Header {...props} status={status(props.lesson)} isWelcome={phase !== "open"}>
        {phase === "joining" && <Joining {...props} />}
        {hasJoined && phase !== "ended" && (
          <Row class="tw-who">
            <bdi>{name}</bdi>
            {!props.lesson.preview && <NotMe {...props} />}
          </Row>
        )}
        {isFolded && <Button onClick={() => setIsWanted(true)}>{t("Show my work")}</Button>}
      </Header>
      {(phase === "open" || parts.length > 0) && !isFolded && <Sections key={scope} {...props} />}
    </>
  );
}
