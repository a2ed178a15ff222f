// The widget's entry: it shows the gallery or a game, whichever the frame is.

import { fill, h } from "./dom";
import { Gallery } from "./gallery";
import { GameView } from "./game";
import { Link } from "./link";
import type { Frame, GalleryFrame, Model, Reply } from "./types";

const RESUME = "run this cell again and press Resume: your game is autosaved.";
const APOLOGIES = {
  silent: `Python is not answering. If a cell is running, wait for it. If the kernel has restarted, ${RESUME}`,
  stopped: `The kernel has stopped, so this table is no longer live. To go on, ${RESUME}`,
};

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  // Without the data attribute, JupyterLab takes `d d` on the board as "delete this cell".
  const root = h("div", "root", { tabindex: -1, "data-lm-suppress-shortcuts": "true" });
  const link = new Link(model, root, APOLOGIES);
  const game = new GameView(root, link);
  let gallery: Gallery | undefined;
  let shown: Gallery | GameView | undefined;

  const draw = () => {
    const frame: Frame | GalleryFrame | null = JSON.parse(String(model.get("_frame")));
    if (!frame) return;
    const hadFocus = root.matches(":focus-within");
    link.heard();
    link.revision = frame.revision;
    if (frame.gallery) {
      gallery ??= new Gallery(link, JSON.parse(String(model.get("_catalogue"))));
      game.stop();
      link.say("");
    }
    const view = frame.gallery ? gallery : game;
    if (view !== shown) {
      fill(root, view?.node);
      if (hadFocus) root.focus();
    }
    shown = view;
    if (frame.gallery) gallery?.draw(frame);
    else game.draw(frame, String(model.get("_backdrop")));
    root.dataset.revision = String(frame.revision);
  };

  const replied = (reply: Reply) => {
    if (!link.isMine(reply)) return;
    if (!reply.odds && !reply.review) link.heard();
    if (reply.notice) link.say(reply.notice);
    if (reply.file) link.download(reply.file);
    shown?.replied(reply);
  };

  const settings = () => shown === game && game.settingsChanged();
  const listeners: Record<string, (reply: Reply) => void> = {
    "change:_frame": draw,
    "change:speed": settings,
    "change:timed": settings,
    "change:odds": () => shown === game && game.oddsSwitched(),
    "msg:custom": replied,
    comm_live_update: () => {
      game.stop();
      link.lost();
    },
  };
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  el.append(root);
  draw();
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    game.stop();
    link.heard();
  };
}

export default { render };
