// A lesson's prose, with a widget for each of its blocks and tables.

import { useLayoutEffect } from "preact/hooks";
import type { BlockPart, Lesson, Pairing } from "../../protocol/live";
import { TableWidget } from "../../table/widget";
import { useModelEvent } from "../../transport/hooks";
import type { SocketModel } from "../../transport/socket_model";
import { useRedraw } from "../../ui/hooks";
import { t } from "../../ui/words";
import { Block } from "../block";
import { RequestButton } from "../requests";
import { ProjectButton } from "./projector";
import type { ClassProps } from "./props";

export function LessonParts({ parts, ...props }: ClassProps & { parts: Lesson["parts"] }) {
  const { lesson, channel, modelOf } = props;
  return parts.map((part) =>
    "html" in part ? (
      // Python has made it from the lesson that the host named.
      <div class="tw-prose" dangerouslySetInnerHTML={{ __html: part.html }} />
    ) : (
      <div key={part.block} class="tw-block">
        {lesson.tables?.[part.block] && (
          <PairingRow table={part.block} pairing={lesson.tables[part.block]} channel={channel} />
        )}
        <PartWidget part={part} model={modelOf(part.block)} />
        <ProjectButton {...props} block={part.block} />
      </div>
    ),
  );
}

/** A block, or a table if the part has a speed. It appears with its first frame. */
function PartWidget({ part: { speed }, model }: { part: BlockPart; model: SocketModel }) {
  useModelEvent(model, "change:_frame", useRedraw());
  useLayoutEffect(() => {
    if (speed) model.set("speed", speed);
  }, [model, speed]);
  if (!model.frame) return null;
  return speed ? <TableWidget model={model} /> : <Block model={model} />;
}

interface PairingProps extends Pick<ClassProps, "channel"> {
  table: number;
  pairing: Pairing;
}

/** Buttons with which two students come to share a table. */
function PairingRow({ table, pairing: { shared, asking, offers }, channel }: PairingProps) {
  const button = (type: "offer" | "alone", words: string) => (
    <RequestButton key={words} channel={channel} request={{ type, table }}>
      {words}
    </RequestButton>
  );
  return (
    <div class="tw-root tw-lesson tw-row tw-pairing">
      {shared ? (
        button("alone", t("Back to my own table"))
      ) : (
        <>
          {asking && <span>{t("Waiting for a classmate…")}</span>}
          {asking ? button("alone", t("Cancel")) : button("offer", t("Ask a classmate to play"))}
          {offers.map(([student, name]) => (
            <RequestButton
              key={student}
              primary
              channel={channel}
              request={{ type: "accept", table, student }}
            >
              {t("Play {name}", { name })}
            </RequestButton>
          ))}
        </>
      )}
    </div>
  );
}
