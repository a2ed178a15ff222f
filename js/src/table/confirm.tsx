// Asks before anything that ends a game or cannot be undone.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { TableChannel } from "../transport/table";
import { Button } from "../ui/controls";
import { t } from "../ui/words";

export interface Confirmation {
  words: string;
  act: () => void;
}

interface Props {
  confirmation: Confirmation;
  channel: TableChannel;
  onAnswer: () => void;
}

export function Confirm({ confirmation, channel, onAnswer }: Props) {
  const no = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => no.current?.focus(), [confirmation]);
  const answer = (act: () => void) => {
    onAnswer();
    act();
  };
  return (
    <div class="tw-question" role="alertdialog" aria-label={t("Are you sure?")}>
      <span>{confirmation.words}</span>
      <Button primary onClick={() => answer(confirmation.act)}>
        {t("Yes")}
      </Button>
      {/* A fresh frame sets the bots going again. */}
      <Button ref={no} onClick={() => answer(() => channel.send({ type: "sync" }))}>
        {t("No")}
      </Button>
    </div>
  );
}
