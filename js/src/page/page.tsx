// A page outside Jupyter. It shows a room, the lobby or a lesson, whichever its transport brings.

import { render } from "preact";
import { visitor } from "../lobby/memory";
import type { DeskFrame } from "../protocol/desk";
import type { ClassFrame, Envelope } from "../protocol/live";
import type { Hello } from "../protocol/table";
import { tabTitle } from "../room/turn";
import { TableWidget } from "../table/widget";
import { unpacked } from "../transport/frames";
import { SocketModel } from "../transport/socket_model";
import { keyFor, stored, wantsTeachersPage } from "../transport/tokens";
import { isAmong, type Transport } from "../transport/transport";
import { speak, t } from "../ui/words";

export type ClassViews = typeof import("./class_views");
type Served = Partial<ClassFrame & DeskFrame>;

/** Fill the document's body, and follow the transport. `values` are for every model on the page. */
export function openPage(
  transport: Transport,
  views?: ClassViews,
  values: Record<string, unknown> = {},
): void {
  const own = new SocketModel(post, values);
  const blocks = new Map<number, SocketModel>();
  let trouble = "";
  let isLeftBehind = false; // a student's class has ended, and their page still shows it

  const shown = () => (own.frame ?? {}) as Served;
  const lessonOf = () => shown().lesson;

  function modelOf(block: number): SocketModel {
    const model = blocks.get(block) ?? new SocketModel((sent) => post({ ...sent, block }), values);
    blocks.set(block, model);
    return model;
  }

  function post(message: Record<string, unknown>): void {
    const { class_id, version } = lessonOf() ?? {};
    const envelope: Partial<Envelope> = { class_id, version };
    if (isAmong(message, "join", "claim")) stored(true, transport.token);
    if (isAmong(message, "language"))
      (transport.onLanguage ?? (() => location.reload()))(); // which loses nothing
    else if (own.frame?.room?.phase === "closed") location.assign("../../");
    else transport.send({ ...message, ...envelope });
  }

  /** Tell a served lobby or a room who is visiting, each time that it connects. */
  function greet(): void {
    if (!own.frame || lessonOf() || shown().desk || !transport.token) return;
    if (own.frame.room?.phase === "closed") return;
    if (!own.frame.room) stored(false, transport.token);
    const hello: Hello = { type: "hello", visitor: visitor() };
    own.send({ ...hello, revision: 0 });
  }

  /** Stop if the server has gone on to another class, version of the lesson, or student. */
  function hasMovedOn(next: Served): boolean {
    const [before, after] = [lessonOf(), next.lesson];
    const isSame = before?.class_id === after?.class_id && before?.version === after?.version;
    if (isSame && !before?.scope && after?.scope) stored(true, transport.token); // it may be new
    if (next.home || (isSame && (!before?.scope || before.scope === after?.scope))) return false;
    // A student may still need their result codes.
    if (before?.name && !before.teacher && after && after.class_id !== before.class_id) stay();
    else {
      transport.end();
      location.reload();
    }
    return true;
  }

  function stay(): void {
    transport.end();
    isLeftBehind = true;
    draw();
  }

  /** Do what the page's own frame asks of more than its view. */
  function follow(): void {
    const [lesson, room] = [lessonOf(), own.frame?.room];
    if (lesson) values._scope = lesson.teacher ? null : lesson.scope;
    if (lesson?.phase === "ended" && lesson.name && !lesson.teacher) stay();
    if (room?.phase === "closed") transport.end();
    document.title = lesson?.title || (own.frame && tabTitle(own.frame)) || document.title;
  }

  /** What is wrong, if this was the teacher's page until the server was started afresh. */
  function staleness(): string {
    const { lesson, desk, home } = shown();
    const isStale =
      wantsTeachersPage() && (lesson ? !lesson.teacher && !lesson.name : desk && !home);
    return isStale ? t("This page is from an earlier start. Open the new teacher's link.") : "";
  }

  function draw(): void {
    const isLesson = Boolean(lessonOf());
    render(
      <main class={isLesson || shown().desk ? "tw-class" : undefined}>
        <div class="tw-offline" role="alert">
          {views && isLeftBehind ? (
            <views.NextClass isOffered={!lessonOf()?.last} />
          ) : (
            lessonOf()?.phase !== "ended" && (trouble || staleness())
          )}
        </div>
        {views && isLesson ? (
          <views.ClassPage model={own} modelOf={modelOf} isLeftBehind={isLeftBehind} />
        ) : views && shown().desk ? (
          <views.DeskPage model={own} />
        ) : (
          own.frame && <TableWidget model={own} />
        )}
      </main>,
      document.body,
    );
  }

  transport.onMessage = ({ speech, set, reply, block = null }) => {
    const model = block === null ? own : modelOf(block);
    const { lesson, desk } = shown();
    if (set && model === own && (lesson || desk) && hasMovedOn(unpacked(set._frame))) return;
    const wasBlank = !own.frame;
    if (speech) {
      speak(speech);
      [values._speech, document.documentElement.lang] = [speech, speech.code];
    }
    if (reply?.enter) {
      stored(true, reply.enter.token, keyFor(location.pathname + reply.enter.path));
      location.assign(reply.enter.path);
    } else if (reply) model.emit("msg:custom", reply);
    if (set) model.take(set);
    if (set && model === own) follow();
    if (wasBlank || desk !== shown().desk || (!lesson && lessonOf())) draw();
    if (wasBlank || speech) greet();
  };
  transport.onTrouble = (words) => {
    values._offline = Boolean(words);
    if (words === trouble) return;
    trouble = words;
    draw();
  };
  document.body.replaceChildren();
  draw();
}
