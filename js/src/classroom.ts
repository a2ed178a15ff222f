// The entry of the classroom widgets: an experiment, a question or a pool, whichever the frame is.

import { ExperimentView } from "./classroom/experiment";
import { Keeper } from "./classroom/keeper";
import { PoolView } from "./classroom/pool";
import { QuestionView } from "./classroom/question";
import { SpreadView } from "./classroom/spread";
import type { Kept, View } from "./classroom/types";
import { button, fill, h } from "./dom";
import { inAnyLanguage } from "./language";
import { type Apologies, Link } from "./link";
import { shield } from "./shield";
import type { Model, Reply } from "./types";
import { t } from "./words";

const VIEWS = {
  experiment: ExperimentView,
  question: QuestionView,
  pool: PoolView,
  spread: SpreadView,
};

function apologies(isServed: unknown): Apologies {
  const safe = t("Copy any result code that you have: it works on a new server too.");
  const [silent, stopped] = isServed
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

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const root = h("div", "root lesson", { tabindex: -1 });
  const read = (): Kept => JSON.parse(String(model.get("_frame")));
  const link = new Link(model, root, model.get("_site") ? null : apologies(model.get("_served")));
  const keeper = new Keeper(link);
  const view = new VIEWS[read().kind](link) as View<Kept>;
  const unclear = button(t("Bring my work back"), () => link.send("unclear"));
  const cleared = h("div", "question", {}, h("span", "", {}, t("This was cleared.")), unclear);

  const draw = () => {
    const frame = read();
    link.heard();
    view.draw(frame);
    keeper.keep(frame);
    cleared.hidden = !frame.cleared;
    root.dataset.revision = String(frame.serial);
  };
  const replied = (reply: Reply) => {
    if (!link.isMine(reply)) return;
    link.heard();
    link.say(reply.notice ?? "");
    if (reply.file) link.download(reply.file);
    if (reply.accepted) view.accepted?.();
    if (reply.failed) view.refused?.();
  };
  const listeners: Record<string, (reply: Reply) => void> = {
    "change:_frame": draw,
    "msg:custom": replied,
    comm_live_update: () => link.lost(),
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  root.dataset.kind = read().kind;
  fill(root, view.node, cleared, keeper.warning);
  shield(root);
  el.append(root);
  draw();
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    keeper.stop();
    link.heard();
  };
}

export default { render: inAnyLanguage(render) };
