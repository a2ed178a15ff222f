// A page outside Jupyter. It shows a room, the lobby or a lesson, whichever its transport brings.

import { render } from "preact";
import { visitor } from "../lobby/memory";
import type { ClassFrame, Envelope, Lesson } from "../protocol/live";
import type { Hello } from "../protocol/table";
import { tabTitle } from "../room/turn";
import { TableWidget } from "../table/widget";
import { ClassPage } from "../teaching/live/class_page";
import { unpacked } from "../transport/frames";
import { SocketModel } from "../transport/socket_model";
import { keyFor, stored } from "../transport/tokens";
import { isAmong, type Transport } from "../transport/transport";
import { speak, t } from "../ui/words";

/** Fill the document's body, and follow the transport. `values` are for every model on the page. */
export function openPage(transport: Transport, values: Record<string, unknown> = {}): void {
  const own = new SocketModel(post, values);
  const blocks = new Map<number, SocketModel>();
  let trouble = "";

  const lessonOf = () => (own.frame as Partial<ClassFrame> | null)?.lesson;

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
      location.reload(); // which loses nothing
    else if (own.frame?.room?.phase === "closed") location.assign("../../");
    else transport.send({ ...message, ...envelope });
  }

  /** Tell a served lobby who is visiting, each time that it connects. */
  function greet(): void {
    if (!own.frame || own.frame.room || lessonOf() || !transport.token) return;
    stored(false, transport.token);
    const hello: Hello = { type: "hello", visitor: visitor() };
    own.send({ ...hello, revision: 0 });
  }

  /** Stop if the server has gone on to another class, or another version of the lesson. */
  function hasMovedOn(shown: Lesson, next?: Lesson): boolean {
    if (next?.class_id === shown.class_id && next?.version === shown.version) return false;
    transport.end();
    if (next?.class_id === shown.class_id) location.reload();
    else transport.onTrouble(t("Your class has ended. Reload this page to join the next one."));
    return true;
  }

  /** Do what the page's own frame asks of more than its view. */
  function follow(): void {
    const [lesson, room] = [lessonOf(), own.frame?.room];
    if (lesson) values._scope = lesson.teacher ? null : lesson.scope;
    if (lesson?.phase === "ended" || room?.phase === "closed") transport.end();
    document.title = lesson?.title || (own.frame && tabTitle(own.frame)) || document.title;
  }

  function draw(): void {
    const isLesson = Boolean(lessonOf());
    render(
      <main class={isLesson ? "tw-class" : undefined}>
        <div class="tw-offline" role="alert">
          {trouble}
        </div>
        {isLesson ? (
          <ClassPage model={own} modelOf={modelOf} />
        ) : (
          own.frame && <TableWidget model={own} />
        )}
      </main>,
      document.body,
    );
  }

  transport.onMessage = ({ speech, set, reply, block = null }) => {
    const model = block === null ? own : modelOf(block);
    const shown = model === own && lessonOf();
    if (set && shown && hasMovedOn(shown, unpacked<ClassFrame>(set._frame).lesson)) return;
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
    if (wasBlank) draw();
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
