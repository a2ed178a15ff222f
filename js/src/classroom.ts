// The entry of the classroom widgets: an experiment, a question or a pool, whichever the frame is.

import { ExperimentView } from "./classroom/experiment";
import { Keeper } from "./classroom/keeper";
import { PoolView } from "./classroom/pool";
import { QuestionView } from "./classroom/question";
import type { Kept, View } from "./classroom/types";
import { fill, h } from "./dom";
import { Link } from "./link";
import type { Model, Reply } from "./types";

const VIEWS = { experiment: ExperimentView, question: QuestionView, pool: PoolView };
const SAFE =
  "Copy any result code that you have: it works on a new server too. " +
  "Then reload this page, or run the cells again.";
const APOLOGIES = {
  silent: `Python is not answering. If a cell is running, wait for it. If not: ${SAFE}`,
  stopped: `Python has stopped. ${SAFE}`,
};

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const root = h("div", "root lesson", { tabindex: -1, "data-lm-suppress-shortcuts": "true" });
  const read = (): Kept => JSON.parse(String(model.get("_frame")));
  const link = new Link(model, root, APOLOGIES);
  const keeper = new Keeper(link);
  const view = new VIEWS[read().kind](link) as View<Kept>;

  const draw = () => {
    const [frame, hadFocus] = [read(), root.matches(":focus-within")];
    link.heard();
    view.draw(frame);
    keeper.keep(frame);
    root.dataset.revision = String(frame.serial);
    // A button that has gone would leave the next keys to the notebook.
    const focused = root.querySelector(":focus");
    if (hadFocus && (!focused || focused.matches(":disabled, [hidden]"))) root.focus();
  };
  const replied = (reply: Reply) => {
    if (!link.isMine(reply)) return;
    link.heard();
    link.say(reply.notice ?? "");
    if (reply.file) link.download(reply.file);
    if (reply.accepted) view.accepted?.();
  };
  const listeners: Record<string, (reply: Reply) => void> = {
    "change:_frame": draw,
    "msg:custom": replied,
    comm_live_update: () => link.lost(),
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  root.dataset.kind = read().kind;
  fill(root, view.node, keeper.warning);
  el.append(root);
  draw();
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    keeper.stop();
    link.heard();
  };
}

export default { render };
