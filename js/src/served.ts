// A page outside Jupyter. It shows a room, the lobby or a lesson, whichever its transport brings.

import { h, setText } from "./dom";
import { ClassPage } from "./live/class_page";
import { visitor } from "./memory";
import { SocketModel } from "./socket_model";
import table from "./table";
import { keyFor, stored } from "./tokens";
import type { Reply } from "./types";
import { type Speech, speak } from "./words";

/** What `session/wire.py` sends. */
export interface Told {
  speech?: Speech;
  set?: Record<string, unknown>;
  reply?: Reply;
  block?: number | null;
}

/** A socket to a server, or a site's own worker. */
export interface Transport {
  token: string;
  /** With "", all is well. */
  onTrouble: (words: string) => void;
  onMessage: (message: Told) => void;
  send(message: { type?: string }): void;
  end(): void;
}

/** `values` are for every model on the page. */
export function openPage(transport: Transport, values: Record<string, unknown> = {}): HTMLElement {
  const [main, banner] = [h("main"), h("div", "offline", { role: "alert" })];
  const models = new Map<number | null, SocketModel>();
  let kind: "table" | "lobby" | "class" | undefined;

  function modelOf(block: number | null): SocketModel {
    const post = (message: Record<string, unknown>) => {
      const isClosed = block === null && modelOf(null).frames.current?.room?.phase === "closed";
      if (message.type === "join") stored(true, transport.token);
      if (message.type === "language")
        location.reload(); // which loses nothing
      else if (isClosed) location.assign("../../");
      else transport.send(block === null ? message : { ...message, ...{ block } });
    };
    if (!models.has(block)) models.set(block, new SocketModel(post, values));
    return models.get(block) as SocketModel;
  }

  function greet(): void {
    if (kind !== "lobby" || !transport.token) return;
    stored(false, transport.token);
    modelOf(null).send({ type: "hello", revision: 0, visitor: visitor() });
  }

  function leave(): void {
    stored(true, "");
    location.reload();
  }

  function draw(own: SocketModel): void {
    const frame = own.frames.current;
    if (!frame) return;
    if (!kind) {
      kind = "lesson" in frame ? "class" : frame.room ? "table" : "lobby";
      if (kind === "class") new ClassPage(main, own, modelOf, leave, () => transport.end());
      else table.render({ model: own, el: main });
      main.prepend(banner);
      greet();
    }
    if (frame.room?.phase === "closed") transport.end();
    if (frame.room?.title) document.title = frame.room.title;
  }

  transport.onMessage = ({ speech, set, reply, block = null }) => {
    if (speech) {
      speak(speech);
      [values._speech, document.documentElement.lang] = [speech, speech.code];
      greet();
    }
    if (reply?.enter) {
      stored(true, reply.enter.token, keyFor(location.pathname + reply.enter.path));
      location.assign(reply.enter.path);
    } else if (reply) modelOf(block).emit("msg:custom", reply);
    if (set) modelOf(block).take(set);
    if (set && block === null) draw(modelOf(null));
  };
  transport.onTrouble = (words) => setText(banner, words);
  main.append(banner);
  document.body.replaceChildren(main);
  return main;
}
