// What the pool has understood of uploaded files. Nothing is added until the teacher says so.

import type { PoolFrame, Reread } from "../../protocol/blocks";
import { Select } from "../../ui/controls";
import { useStateUntil } from "../../ui/hooks";
import { t } from "../../ui/words";
import { Row } from "../parts";
import { ask, type BlockProps, RequestButton } from "../requests";
import { Checklist } from "./checklist";

type Props = BlockProps<PoolFrame>;
type Shape = NonNullable<Reread["shape"]>;

const shapes = (): [Shape, string][] => [
  ["", t("Read it as…")],
  ["rows", t("A row for each student")],
  ["columns", t("A column for each student")],
  ["throws", t("Each cell is one throw")],
];

export function Previews({ frame, channel }: Props) {
  const count = frame.uploads.flatMap(({ rows }) => rows).filter(({ ticked }) => ticked).length;
  return (
    <div class="tw-section">
      {frame.uploads.map((_, upload) => (
        <FilePreview frame={frame} channel={channel} upload={upload} />
      ))}
      <Row>
        <RequestButton primary channel={channel} request={{ type: "add" }} disabled={!count}>
          {t("Add {count:student}", { count })}
        </RequestButton>
        <RequestButton channel={channel} request={{ type: "cancel" }}>
          {t("Cancel")}
        </RequestButton>
      </Row>
    </div>
  );
}

function FilePreview({ frame, channel, upload }: Props & { upload: number }) {
  const { name, notes, rows } = frame.uploads[upload];
  return (
    <>
      <b>
        {rows.length
          ? t("Check “{name}” before you add it", { name })
          : t("“{name}” has nothing to add", { name })}
      </b>
      {notes.length > 0 && (
        <div class="tw-notes" tabIndex={0}>
          {notes.map((note) => (
            <div>{note}</div>
          ))}
        </div>
      )}
      <HowToRead frame={frame} channel={channel} upload={upload} />
      {rows.length > 0 && (
        <Checklist
          label={t("The rows of {name}", { name })}
          columns={frame.columns}
          rows={rows}
          onTick={(place, ticked) => ask(channel, { type: "tick", upload, place, ticked })}
        />
      )}
    </>
  );
}

/** Lists that correct the guesses at a file's shape and encoding. */
function HowToRead({ frame, channel, upload }: Props & { upload: number }) {
  const preview = frame.uploads[upload];
  const { name, encoding } = preview;
  const shape = shapes().find(([each]) => each === preview.shape)?.[0];
  const [chosen, setChosen] = useStateUntil({ shape, encoding }, [preview]);
  const reread = (change: Partial<typeof chosen>) => {
    const next = { ...chosen, ...change };
    setChosen(next);
    ask(channel, { type: "reread", upload, shape: next.shape, encoding: next.encoding });
  };
  const encodings = Object.entries(preview.encodings);
  return (
    <Row>
      {chosen.shape !== undefined && (
        <Select
          label={t("How to read {name}", { name })}
          choices={shapes()}
          value={chosen.shape}
          onChange={(shape) => reread({ shape })}
        />
      )}
      {encodings.length > 0 && (
        <Select
          label={t("The encoding of {name}", { name })}
          choices={encodings.map(([id, words]) => [id, `${words} (${id})`])}
          value={chosen.encoding}
          onChange={(encoding) => reread({ encoding })}
        />
      )}
    </Row>
  );
}
