// How someone joins a room: as a newcomer, or as a guest who has changed device or was removed.

import { useEffect, useState } from "preact/hooks";
import { carried, carry, recall, remember } from "../lobby/memory";
import { useReplies } from "../transport/hooks";
import type { AnyFrame, TableChannel, TableRequest } from "../transport/table";
import { Button } from "../ui/controls";
import { useAutofocus } from "../ui/hooks";
import { t } from "../ui/words";

interface Props {
  claim: number | null;
  channel: TableChannel;
  isRemoved: boolean;
}

/** A guest keeps their name for the next room, "Bob 2" too, or their records would be split. */
export function useCarriedName({ room }: AnyFrame): void {
  const given = room && "me" in room && room.people.find(({ id }) => id === room.me)?.name;
  useEffect(() => {
    if (given && recall().names[0]) carry("name", given);
  }, [given]);
}

export function Joining({ claim, channel, isRemoved }: Props) {
  const [name, setName] = useState(() => carried("name") ?? recall().names[0] ?? "");
  const [namesake, setNamesake] = useState("");
  const field = useAutofocus<HTMLInputElement>();
  const send = (request: TableRequest) => {
    setNamesake("");
    channel.say("");
    channel.send(request);
  };
  const join = (event: Event) => {
    event.preventDefault();
    remember({ names: [name, ...recall().names.slice(1)] });
    send(isRemoved ? { type: "claim", name } : { type: "join", name });
  };
  const edit = (typed: string) => {
    setName(typed);
    setNamesake("");
  };
  useReplies(channel, (reply) => reply.namesake && setNamesake(reply.namesake));
  if (claim !== null)
    return (
      <div class="tw-join">
        <div class="tw-question" role="alert">
          {t("Ask the host to let you back in. Your number is {number}.", { number: claim })}
        </div>
        <Button onClick={() => send({ type: "claim" })}>{t("Cancel")}</Button>
      </div>
    );
  return (
    <form class="tw-join" onSubmit={join}>
      <label>
        {t("Name")}
        <input
          ref={field}
          class="tw-field"
          maxLength={60}
          required={isRemoved}
          autocomplete="nickname"
          value={name}
          onInput={(event) => edit(event.currentTarget.value)}
        />
      </label>
      {namesake ? (
        <div class="tw-question" role="alert">
          <span>{t("{name} is in this room already. Is that you?", { name: namesake })}</span>
          <Button primary onClick={() => send({ type: "claim", name })}>
            {t("Yes")}
          </Button>
          <Button onClick={() => send({ type: "join", name, is_new: true })}>{t("No")}</Button>
        </div>
      ) : (
        <Button type="submit" primary>
          {isRemoved ? t("Ask to come back") : t("Join")}
        </Button>
      )}
    </form>
  );
}
