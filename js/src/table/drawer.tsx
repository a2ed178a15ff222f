// One panel at a time, beside the board or over it: the menu, the rules, the history and so on.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { GameFrame, TableChannel } from "../transport/table";
import { Button } from "../ui/controls";
import { bringIntoView } from "../ui/notice";
import { t } from "../ui/words";
import { useMatchReplies } from "./replies";

export type Panel = "menu" | "rules" | "scores" | "history" | "room";
export type DrawerState = ReturnType<typeof useDrawer>;

function titles(): Record<Panel, string> {
  return {
    menu: t("Menu"),
    rules: t("Rules"),
    scores: t("Scores"),
    history: t("History"),
    room: t("Room"),
  };
}

/** Which panel is open, if any. The rules open when Python sends them. */
export function useDrawer(channel: TableChannel, frame: GameFrame) {
  const [name, open] = useState<Panel | null>(null);
  const [rules, setRules] = useState(""); // HTML, in which Python has escaped a user's text
  const ref = useRef<HTMLDivElement>(null);
  /** The toolbar's buttons, to which the focus goes back. */
  const openers = {
    menu: useRef<HTMLButtonElement>(null),
    rules: useRef<HTMLButtonElement>(null),
    scores: useRef<HTMLButtonElement>(null),
  };
  const close = () => {
    const opener = openers[name === "rules" || name === "scores" ? name : "menu"];
    if (ref.current?.matches(":focus-within")) opener.current?.focus({ preventScroll: true });
    open(null);
  };
  useLayoutEffect(close, [frame.match]);
  useMatchReplies(channel, frame, (reply) => {
    if (!reply.rules) return;
    setRules(reply.rules);
    open("rules");
  });
  return { name, rules, ref, openers, open, close };
}

export function Drawer({
  drawer: { name, ref, close },
  action,
  children,
}: {
  drawer: DrawerState;
  action: ComponentChildren;
  children: ComponentChildren;
}) {
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!name) return;
    bringIntoView(ref.current);
    body.current?.focus({ preventScroll: true });
  }, [name]);
  if (!name) return null;
  const title = titles()[name];
  return (
    <div ref={ref} class="tw-drawer" role="region" aria-label={title} data-panel={name}>
      <div class="tw-heading">
        <strong>{title}</strong>
        {action}
        <Button onClick={close}>{t("Close")}</Button>
      </div>
      <div key={name} ref={body} class="tw-panel" tabIndex={0} role="group" aria-label={title}>
        {children}
      </div>
    </div>
  );
}
