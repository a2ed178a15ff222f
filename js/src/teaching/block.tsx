// One block of a lesson: an experiment, a question, a pool, a sampler or a spread.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type {
  ExperimentFrame,
  PoolFrame,
  QuestionFrame,
  Request,
  SamplerFrame,
} from "../protocol/blocks";
import type { SpreadFrame } from "../protocol/live";
import type { Sync } from "../protocol/session";
import type { Apologies } from "../transport/channel";
import { useSession } from "../transport/hooks";
import type { Model } from "../transport/model";
import { Button } from "../ui/controls";
import { Root } from "../ui/widget";
import { t } from "../ui/words";
import { Experiment } from "./experiment";
import { Keeper } from "./keeper";
import { Pool } from "./pool/pool";
import { Question } from "./question";
import { type BlockProps, scopeOf } from "./requests";
import { Sampler } from "./sampler/sampler";
import { Spread } from "./spread";

const CATCHING_UP = 150; // milliseconds

/** The frames that hold a student's own work. */
type WorkFrame = ExperimentFrame | QuestionFrame | PoolFrame | SamplerFrame;

function apologies(model: Model): Apologies | null {
  if (model.get("_site")) return null;
  const safe = t("Copy any result code that you have: it works on a new server too.");
  const [silent, stopped] = model.get("_served")
    ? [
        t("The server is not answering. If that lasts, reload this page."),
        t("The server has stopped. Reload this page."),
      ]
    : [
        t(
          "Python is not answering. If a cell is running, wait for it. If not, run the cells again.",
        ),
        t("Python has stopped. Run the cells again."),
      ];
  return { silent: `${silent} ${safe}`, stopped: `${stopped} ${safe}` };
}

export function Block({ model }: { model: Model }) {
  const { frame, channel } = useSession<WorkFrame | SpreadFrame, Request>(model, apologies(model));
  const revision = frame.kind === "spread" ? 0 : frame.serial;
  useLayoutEffect(() => {
    if (!("behind" in frame && frame.behind)) return;
    const request: Sync = { type: "sync" };
    const timer = setTimeout(() => model.send({ ...request, revision: 0 }), CATCHING_UP);
    return () => clearTimeout(timer);
  }, [frame]);
  return (
    <Root class="tw-lesson" revision={revision} waiting={channel.waiting} data-kind={frame.kind}>
      {frame.kind === "experiment" && <Experiment frame={frame} channel={channel} />}
      {frame.kind === "question" && <Question frame={frame} channel={channel} />}
      {frame.kind === "pool" && <Pool frame={frame} channel={channel} />}
      {frame.kind === "sampler" && <Sampler frame={frame} channel={channel} />}
      {frame.kind === "spread" ? (
        <Spread frame={frame} channel={channel} />
      ) : (
        <KeptWork frame={frame} channel={channel} />
      )}
    </Root>
  );
}

/** Keeps each frame's work in the browser, and says when that is cleared or cannot be kept. */
function KeptWork({ frame, channel }: BlockProps<WorkFrame>) {
  const [isKept, setKept] = useState(true);
  const keeper = useMemo(() => new Keeper(scopeOf(channel), channel), [channel]);
  useLayoutEffect(() => setKept(keeper.keep(frame)), [keeper, frame]);
  useLayoutEffect(() => () => keeper.stop(), [keeper]);
  return (
    <>
      {frame.cleared && (
        <div class="tw-question">
          <span>{t("This was cleared.")}</span>
          <Button onClick={() => channel.send({ type: "unclear" })}>
            {t("Bring my work back")}
          </Button>
        </div>
      )}
      <div class="tw-notice" role="status">
        {!isKept &&
          t(
            "This browser will not keep your work. Copy your code or download it before you leave.",
          )}
      </div>
    </>
  );
}
