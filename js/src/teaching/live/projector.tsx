// The window that the teacher projects. It has no names, no notes, and no answer until it is shown.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { ExperimentFrame, PoolFrame, Request, SamplerFrame } from "../../protocol/blocks";
import type { SpreadFrame } from "../../protocol/live";
import { Invitation } from "../../room/invitation";
import { usePresence, useSession } from "../../transport/hooks";
import type { SocketModel } from "../../transport/socket_model";
import { projectorsAddress } from "../../transport/tokens";
import { Button, flag } from "../../ui/controls";
import { Notice } from "../../ui/notice";
import { FullScreenButton, useScreen } from "../../ui/screen";
import { t } from "../../ui/words";
import { RunButtons, Trials } from "../experiment";
import { Row } from "../parts";
import { ask, RequestButton } from "../requests";
import { Chart } from "../results/chart";
import { RevealButton } from "../results/results";
import { Sampler } from "../sampler/sampler";
import { Spread } from "../spread";
import { Cover, Meadow } from "./art";
import { type ClassProps, frameOf, present, type TeacherProps, useFrames } from "./props";

// A presenter's clicker sends these too.
const STEPS: Record<string, number> = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

const canProject = (model: SocketModel) =>
  ["spread", "experiment", "pool", "sampler"].includes(frameOf(model)?.kind ?? "");

export function ProjectorButton() {
  const open = () => window.open(projectorsAddress(), "projector", "popup,width=1024,height=768");
  return <Button onClick={open}>{t("Projector")}</Button>;
}

/** For the teacher, under each block. */
export function ProjectButton({ lesson, channel, modelOf, block }: ClassProps & { block: number }) {
  if (!lesson.teacher || lesson.phase === "ended" || !canProject(modelOf(block))) return null;
  const isShown = lesson.teacher.projected === block;
  return (
    <div class="tw-root tw-lesson">
      <RequestButton
        channel={channel}
        request={{ type: "project", block_number: isShown ? null : block }}
        aria-pressed={isShown}
      >
        {t("Show on the projector")}
      </RequestButton>
    </div>
  );
}

export function Projector(props: TeacherProps) {
  const { lesson, controls, channel, modelOf } = props;
  const root = useRef<HTMLDivElement>(null);
  const screen = useScreen(root);
  const blocks = useFrames(props).filter((block) => canProject(modelOf(block)));
  usePresence(channel.model, true);
  const slides = [null, ...new Set(blocks)];
  const at = Math.max(0, slides.indexOf(controls.projected));
  const [block, isEnded] = [slides[at], lesson.phase === "ended"];
  const here = present(controls).length;
  const canTurn = (step: number) => !isEnded && slides[at + step] !== undefined;
  const turn = (step: number) =>
    canTurn(step) && ask(channel, { type: "project", block_number: slides[at + step] });
  useLayoutEffect(() => {
    const press = ({ key, target }: KeyboardEvent) =>
      (key.startsWith("Arrow") && (target as Element).matches(".tw-sampling *")) ||
      turn(STEPS[key]);
    addEventListener("keydown", press, true);
    return () => removeEventListener("keydown", press, true);
  });
  return (
    <div ref={root} class="tw-root tw-lesson tw-projector" data-waiting={flag(channel.waiting)}>
      {isEnded || block === null ? (
        <div class="tw-slide tw-opening">
          <div>
            {isEnded ? <Meadow phase="ended" /> : <Cover lesson={lesson} />}
            <h1>{lesson.title}</h1>
            <p role="status">
              {isEnded ? t("This class has ended.") : t("Here now: {n:student}.", { n: here })}
            </p>
          </div>
          {!isEnded && <Invitation link={controls.link} />}
        </div>
      ) : (
        <Slide key={block} model={modelOf(block)} />
      )}
      <Row hidden={isEnded}>
        <b>{block !== null && controls.link.url}</b>
        <Notice channel={channel} />
        <Button disabled={!canTurn(-1)} onClick={() => turn(-1)}>
          {t("Back")}
        </Button>
        <Button disabled={!canTurn(1)} onClick={() => turn(1)}>
          {t("Next")}
        </Button>
        <FullScreenButton screen={screen} />
      </Row>
    </div>
  );
}

/** A spread with no names, and nothing that tells which reply is right until that is revealed. */
function projected(frame: SpreadFrame): SpreadFrame {
  const unmarked = frame.solution ? {} : { right: false, mistake: "" };
  const rows = frame.rows.map((row) => ({ ...row, names: [], first: row.now, ...unmarked }));
  return { ...frame, rows };
}

function Slide({ model }: { model: SocketModel }) {
  const { frame, channel } = useSession<
    SpreadFrame | ExperimentFrame | PoolFrame | SamplerFrame,
    Request
  >(model, null);
  return (
    <div class="tw-slide" data-kind={frame.kind} data-waiting={flag(channel.waiting)}>
      {frame.kind === "spread" ? (
        <Spread frame={projected(frame)} channel={channel} />
      ) : frame.kind === "sampler" ? (
        <Sampler frame={frame} channel={channel} />
      ) : frame.kind === "experiment" ? (
        <div class="tw-card tw-thrower">
          <b class="tw-prompt">{frame.title}</b>
          <Trials frame={frame} channel={channel} />
          <Notice channel={channel} />
          <Row>
            <RunButtons frame={frame} channel={channel} />
            <RevealButton frame={frame} channel={channel} />
          </Row>
        </div>
      ) : (
        <div class="tw-card">
          <b class="tw-prompt">{frame.title}</b>
          <Chart frame={frame} students={frame.students} />
          <Row>
            <RequestButton channel={channel} request={{ type: "simulate" }}>
              {t("Simulate 10,000")}
            </RequestButton>
            <RevealButton frame={frame} channel={channel} />
          </Row>
        </div>
      )}
    </div>
  );
}
