// The page of a live class: the lesson's prose, with a widget for each of its blocks.

import blocks from "../classroom";
import { careful, entry, row, tell } from "../classroom/parts";
import { button, fill, h, setText } from "../dom";
import { picker } from "../language";
import { Link } from "../link";
import type { SocketModel } from "../socket_model";
import table from "../table";
import type { Reply } from "../types";
import { t } from "../words";
import { TeacherPanel } from "./teacher";
import type { Lesson, Pairing, Part } from "./types";

function status({ phase, paused, teacher }: Lesson): string {
  if (phase === "ended" && teacher?.kept)
    return t("This class has ended. Its work is in {file}", { file: teacher.kept });
  if (phase === "ended") return t("This class has ended. Your result codes still work.");
  if (phase === "removed") return t("Your teacher has removed you from this class.");
  if (teacher) return "";
  if (phase === "waiting") return t("You are in. Your teacher will start the lesson.");
  return paused ? t("Your teacher has paused the class.") : "";
}

interface Shown {
  node: HTMLElement;
  pairing?: HTMLElement;
  stop?: () => void;
}

export class ClassPage {
  private readonly top = h("div", "root lesson top");
  private readonly bar = h("div", "root lesson bar");
  private readonly title = h("h1");
  private readonly status = h("p", "banner", { role: "status" });
  private readonly body = h("div", "parts");
  private readonly end = h("p", "held", {}, t("Your teacher will open the next part."));
  private readonly who = h("bdi");
  private readonly link: Link;
  private readonly heading: HTMLElement;
  private readonly form: HTMLElement;
  private readonly leaving: HTMLElement;
  private readonly shown: Shown[] = [];
  private teacher?: TeacherPanel;

  constructor(
    main: HTMLElement,
    private readonly model: SocketModel,
    private readonly modelOf: (block: number) => SocketModel,
    leave: () => void,
    private readonly disconnect: () => void,
  ) {
    const silent = t("The server is not answering.");
    this.link = new Link(model, this.top, { silent, stopped: silent });
    const name = h("input", "field", { maxlength: 60, autocomplete: "off" });
    const join = () => tell(this.link, "join", { name: name.value });
    const alias = h("p", "note", {}, t("Leave it empty to get an alias."));
    this.form = h("div", "", {}, entry(t("Name"), name, t("Join"), join), alias);
    this.leaving = row(this.who, careful(t("That is not me"), t("Join as someone else?"), leave));
    this.heading = h("div", "titled", {}, this.title, picker(model));
    main.className = "tw-class";
    fill(main, this.bar, this.top, this.body, this.end);
    model.on("frame", () => this.draw());
    model.on("msg:custom", (reply) => this.replied(reply));
    this.draw();
    name.focus();
  }

  private replied(reply: Reply): void {
    if (!this.link.isMine(reply)) return;
    this.link.heard();
    this.link.say(reply.notice ?? "");
    if (reply.file) this.link.download(reply.file);
  }

  private draw(): void {
    const { lesson } = this.model.frames.current as unknown as { lesson: Lesson };
    const { phase, parts, teacher } = lesson;
    this.link.heard();
    if (teacher) this.teacher ??= new TeacherPanel(this.link, teacher);
    if (teacher) this.teacher?.draw(lesson, teacher);
    document.title = lesson.title;
    setText(this.title, lesson.title);
    setText(this.status, status(lesson));
    setText(this.who, lesson.name ?? "");
    const panel = phase === "ended" ? undefined : this.teacher;
    const own =
      phase === "joining"
        ? this.form
        : !teacher && phase !== "ended" && Boolean(lesson.name) && this.leaving;
    fill(this.bar, panel?.bar, this.status, this.link.notice);
    fill(this.top, this.heading, own, panel?.node);
    // Parts only ever come and go at the end, so each keeps its place.
    for (const gone of this.shown.splice(parts.length)) gone.stop?.();
    for (const part of parts.slice(this.shown.length)) this.shown.push(this.part(part, lesson));
    for (const [n, part] of parts.entries())
      if ("block" in part) this.pair(this.shown[n], part.block, lesson.tables?.[part.block]);
    fill(this.body, ...this.shown.map(({ node }) => node));
    this.body.inert = Boolean(lesson.paused && !teacher && phase === "open");
    this.end.hidden = !(lesson.held && phase === "open" && !teacher);
    if (phase === "ended") this.disconnect();
  }

  private part(part: Part, { scope, teacher }: Lesson): Shown {
    const node = h("div", "html" in part ? "prose" : "block");
    if ("html" in part) {
      node.innerHTML = part.html; // Python has made it from the lesson that the host named
      return { node };
    }
    const [model, el] = [this.modelOf(part.block), h("div")];
    const shown: Shown = { node, pairing: h("div", "root lesson row pairing") };
    const mount = () => {
      model.off("frame", mount);
      shown.stop = (part.speed ? table : blocks).render({ model, el });
    };
    model.set("_scope", teacher ? null : scope);
    if (part.speed) model.set("speed", part.speed);
    shown.stop = () => model.off("frame", mount);
    fill(node, part.speed && shown.pairing, el);
    if (model.frames.current) mount();
    else model.on("frame", mount);
    return shown;
  }

  private pair({ pairing: node }: Shown, table: number, pairing?: Pairing): void {
    const look = JSON.stringify(pairing);
    if (!node || !pairing || node.dataset.look === look) return;
    node.dataset.look = look;
    const act = (words: string, type: string, student?: number) =>
      button(words, () => tell(this.link, type, { table, student }), student ? "primary" : "");
    const offers = pairing.offers.map(([id, name]) =>
      act(t("Play {name}", { name }), "accept", id),
    );
    const waiting = [h("span", "", {}, t("Waiting for a classmate…")), act(t("Cancel"), "alone")];
    if (pairing.shared) fill(node, act(t("Back to my own table"), "alone"));
    else
      fill(
        node,
        ...(pairing.asking ? waiting : [act(t("Ask a classmate to play"), "offer")]),
        ...offers,
      );
  }
}
