// What an experiment and a pool both show: a chart, its figures, and the exact answer.

import { useMemo } from "preact/hooks";
import type { ResultsFrame, Series } from "../../protocol/blocks";
import { t } from "../../ui/words";
import { type BlockProps, RequestButton } from "../requests";
import { Chart } from "./chart";
import { Figures } from "./figures";

interface Props {
  frame: ResultsFrame;
  students?: Series[];
  onRemove?: (name: string) => void;
}

/** A large class has thousands of cells, so they are drawn only for a new frame. */
export function Results({ frame, students = [], onRemove }: Props) {
  return useMemo(
    () => (
      <>
        <Chart frame={frame} students={students} />
        <Figures frame={frame} students={students} onRemove={onRemove} />
      </>
    ),
    [frame],
  );
}

export function RevealButton({ frame, channel }: BlockProps<ResultsFrame>) {
  if (frame.locked) return null;
  const [hide, show] = frame.estimated
    ? [t("Hide the estimate"), t("Show an estimate")]
    : [t("Hide the exact answer"), t("Show the exact answer")];
  return (
    <RequestButton channel={channel} request={{ type: "reveal", shown: !frame.exact }}>
      {frame.exact ? hide : show}
    </RequestButton>
  );
}
