import { useLayoutEffect } from "preact/hooks";
import type { ExperimentFrame, PoolFrame, QuestionFrame } from "../../protocol/blocks";
import type { Origin } from "../../protocol/hosts";
import type { Controls, Lesson, Request, SpreadFrame } from "../../protocol/live";
import type { Claim, Join, Settle } from "../../protocol/session";
import type { Channel } from "../../transport/channel";
import type { SocketModel } from "../../transport/socket_model";
import { useRedraw } from "../../ui/hooks";

/** What the parts of a class's page are given. */
export interface ClassProps {
  lesson: Lesson;
  channel: Channel<Request | Join | Claim | Settle | Origin>;
  modelOf: (block: number) => SocketModel;
}

export interface TeacherProps extends ClassProps {
  controls: Controls;
}

type BlockFrame = ExperimentFrame | PoolFrame | QuestionFrame | SpreadFrame;

/** A block's latest frame. A table's has no `kind`. */
export const frameOf = ({ frame }: SocketModel) => frame as unknown as BlockFrame | null;

export const blocksIn = (parts: Lesson["parts"]) =>
  parts.flatMap((part) => ("block" in part ? [part.block] : []));

/** The numbers of the lesson's blocks. The component is drawn again when any has a new frame. */
export function useFrames({ lesson, modelOf }: ClassProps): number[] {
  const [blocks, redraw] = [blocksIn(lesson.parts), useRedraw()];
  useLayoutEffect(() => {
    for (const block of blocks) modelOf(block).on("frame", redraw);
    return () => {
      for (const block of blocks) modelOf(block).off("frame", redraw);
    };
  }, [blocks.join()]);
  return blocks;
}

export const present = ({ students }: Controls) =>
  students.filter(({ away, removed }) => !away && !removed);
