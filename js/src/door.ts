// The entry of a live class's widget in a notebook: the students' link, and the teacher's.

import { button, fill, h, Keyed, setText } from "./dom";
import { invitation } from "./invitation";
import { shield } from "./shield";
import type { Model } from "./types";
import { t } from "./words";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const root = h("div", "root", { tabindex: -1, "data-revision": 0 });
  const [title, status] = [h("strong", "title"), h("p", "", { role: "status" })];
  const own = h(
    "a",
    "address",
    { target: "_blank", rel: "noreferrer" },
    t("Open the teacher's page"),
  );
  const start = button(t("Start the lesson"), () => model.send({ type: "start" }), "primary");
  const note = h("p", "note", {}, t("That page shows the class's answers. Keep its link private."));
  const side = h("div", "lists", {}, status, h("p", "", {}, start), own, note);
  const [body, codes] = [h("div", "people"), new Keyed<HTMLElement>()];
  own.style.fontSize = "18px";
  const draw = () => {
    const frame = JSON.parse(String(model.get("_frame")));
    const isEnded = frame.phase === "ended";
    setText(title, frame.title);
    setText(status, t("Here now: {n:student}.", { n: frame.here }));
    [own.href, start.hidden] = [frame.own, frame.phase !== "waiting"];
    fill(
      body,
      codes.get(frame.link.url, () => invitation(frame.link)),
      side,
    );
    codes.sweep();
    fill(root, title, isEnded ? h("p", "", {}, t("This class has ended.")) : body);
  };
  model.on("change:_frame", draw);
  shield(root);
  el.append(root);
  draw();
  model.send({ type: "origin", origin });
  return () => model.off("change:_frame", draw);
}

export default { render };
