// How a component follows its model. These are layout effects, since a plain effect would
// subscribe only after the next paint, and miss whatever came before it.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Present } from "../protocol/hosts";
import { useLatest, useRedraw } from "../ui/hooks";
import { type Apologies, Channel } from "./channel";
import { unpacked } from "./frames";
import type { Model, Reply } from "./model";

export function useModelEvent(model: Model, event: string, listener: (reply: Reply) => void): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const call = (reply: Reply) => latest.current(reply);
    model.on(event, call);
    return () => model.off(event, call);
  }, [model, event]);
}

/** A trait's value, and a function that sets it in Python too. */
export function useTrait<T>(model: Model, name: string): [T, (value: T) => void] {
  useModelEvent(model, `change:${name}`, useRedraw());
  const set = (value: T) => {
    model.set(name, value);
    model.save_changes();
  };
  return [model.get(name) as T, set];
}

/** A view's frame, and its channel to Python. The component is drawn again when either changes. */
export function useSession<Frame, Request>(
  model: Model,
  apologies: Apologies | null,
): { frame: Frame; channel: Channel<Request> } {
  const redraw = useRedraw();
  const channel = useMemo(() => new Channel(model, apologies, redraw), [model]);
  const packed = model.get("_frame");
  const frame = useMemo(() => unpacked<Frame>(packed), [packed]);

  useModelEvent(model, "change:_frame", () => {
    channel.heard();
    redraw();
  });
  useModelEvent(model, "msg:custom", (reply) => channel.receive(reply));
  useModelEvent(model, "comm_live_update", () => channel.apologise("stopped"));
  useLayoutEffect(
    () => channel.shown((frame as { revision?: number } | null)?.revision ?? 0),
    [frame],
  );
  useLayoutEffect(() => () => channel.heard(), [channel]);
  return { frame, channel };
}

/** Call a function with each reply to this view that is not out of date. */
export function useReplies<R = Reply>(channel: Channel<never>, listener: (reply: R) => void): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const call = (reply: Reply) => latest.current(reply as R);
    channel.listeners.add(call);
    return () => void channel.listeners.delete(call);
  }, [channel]);
}

/**
 * Tell Python once a minute that a host's page is in sight.
 * Binder stops a server, or a kernel, that has heard nothing for ten minutes.
 */
export function usePresence(model: Model, isHosting: boolean): void {
  useLayoutEffect(() => {
    if (!isHosting) return;
    const request: Present = { type: "present" };
    const report = () => document.hidden || model.send({ ...request, revision: 0 });
    const timer = setInterval(report, 60_000);
    return () => clearInterval(timer);
  }, [model, isHosting]);
}
