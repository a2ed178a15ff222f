// For the teacher: what the class has answered to one question.

import type { SpreadFrame, SpreadRow } from "../protocol/live";
import { flag } from "../ui/controls";
import { Notice } from "../ui/notice";
import { t } from "../ui/words";
import { Meter, Row, typeset } from "./parts";
import { type BlockProps, RequestButton } from "./requests";

export function Spread({ frame, channel }: BlockProps<SpreadFrame>) {
  const { rows, answered, students, solution, maths } = frame;
  const Answer = frame.written ? WrittenAnswer : CountedAnswer;
  return (
    <div class="tw-card">
      <b class="tw-prompt" {...typeset(frame.title, maths)} />
      <ul class="tw-spread" hidden={!rows.length}>
        {rows.map((row) => (
          <Answer key={row.label} row={row} frame={frame} />
        ))}
      </ul>
      <div class="tw-feedback" data-verdict="right" {...typeset(solution, maths)} />
      <Row>
        {frame.marked && (
          <RequestButton channel={channel} request={{ type: "reveal", shown: !solution }}>
            {solution ? t("Hide the answer") : t("Show everyone the answer")}
          </RequestButton>
        )}
        <span class="tw-note">
          {t("{answered} of {students} have answered.", { answered, students })}
        </span>
      </Row>
      <Notice channel={channel} />
    </div>
  );
}

function Names({ names }: { names: string[] }) {
  return names.length > 0 && <bdi class="tw-note">{names.join(", ")}</bdi>;
}

function WrittenAnswer({ row }: { row: SpreadRow }) {
  return (
    <li class="tw-written">
      <span>{row.label}</span>
      <Names names={row.names} />
    </li>
  );
}

function CountedAnswer({ row, frame }: { row: SpreadRow; frame: SpreadFrame }) {
  const { label, first, now, right, mistake } = row;
  return (
    <li data-right={flag(right)}>
      <span>
        <span {...typeset(label, frame.maths)} />
        {right && " ✓"}
      </span>
      <Meter share={now / Math.max(1, frame.answered)} />
      <b>{frame.marked && first !== now ? t("{now} ({first} at first)", { now, first }) : now}</b>
      {mistake && <i class="tw-note" {...typeset(mistake, frame.maths)} />}
      <Names names={row.names} />
    </li>
  );
}
