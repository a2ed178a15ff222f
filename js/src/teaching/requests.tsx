// How a lesson's components ask Python for something.

import type { ComponentProps } from "preact";
import type { Request } from "../protocol/blocks";
import type { Channel } from "../transport/channel";
import { Button } from "../ui/controls";

export interface BlockProps<Frame> {
  frame: Frame;
  channel: Channel<Request>;
}

/** Clear the last notice, and send a request. */
export function ask<R>(channel: Channel<R>, request: NoInfer<R>): void {
  channel.say("");
  channel.send(request);
}

type Props<R> = ComponentProps<typeof Button> & { channel: Channel<R>; request: NoInfer<R> };

export function RequestButton<R>({ channel, request, ...rest }: Props<R>) {
  return <Button onClick={() => ask(channel, request)} {...rest} />;
}

/** Whose work a block holds in a live class: null for the teacher. Elsewhere it is undefined. */
export const scopeOf = ({ model }: Channel<never>) =>
  model.get("_scope") as string | null | undefined;

export const isLive = (channel: Channel<never>) => scopeOf(channel) !== undefined;
