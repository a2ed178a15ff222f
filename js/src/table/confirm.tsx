// Asks before anything that ends a game.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Draw, Rematch, Resign } from "../protocol/table";
import type { TableChannel, TableRequest } from "../transport/table";
import { Button } from "../ui/controls";
import { t } from "../ui/words";

export interface Confirmation {
  words: string;
  request: Draw | Rematch | Resign;
}

interface Props {
  confirmation: Confirmation;
  channel: TableChannel;
  onAnswer: () => void;
}

export function Confirm({ confirmation, channel, onAnswer }: Props) {
  const no = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => no.current?.focus(), [confirmation]);
  const answer = (request: TableRequest) => {
    onAnswer();
    channel.send(request);
  };
  return (
    <div class="tw-question" role="alertdialog" aria-label={t("Are you sure?")}>
      <span>{confirmation.words}</span>
      <Button primary onClick={() => answer(confirmation.request)}>
        {t("Yes")}
      </Button>
      {/* A fresh frame sets the bots going again. */}
      <Button ref={no} onClick={() => answer({ type: "sync" })}>
        {t("No")}
      </Button>
    </div>
  );
}
