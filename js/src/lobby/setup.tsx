// Setting up one game in the lobby: who sits where, and the house rules.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Entry } from "../protocol/lobby";
import type { Room } from "../protocol/room";
import { useReplies } from "../transport/hooks";
import type { GalleryFrame, TableChannel } from "../transport/table";
import { Button, Switch } from "../ui/controls";
import { useAutofocus } from "../ui/hooks";
import { Notice } from "../ui/notice";
import { t } from "../ui/words";
import { changedOptions, HouseRules, type Options, optionsWith } from "./house_rules";
import { recall, remember } from "./memory";
import { PlayerCount, rememberedSitters, SeatFields, type Sitter } from "./seating";

export function Picture({ entry }: { entry: Pick<Entry, "picture"> }) {
  return (
    <svg
      class="tw-picture"
      viewBox="0 0 160 120"
      aria-hidden="true"
      dangerouslySetInnerHTML={{ __html: entry.picture }}
    />
  );
}

/** How many in a room would play: the guests, and the host if they had a seat. */
function partyOf({ people, chairs }: Room): number {
  return chairs.some(({ who }) => who === 0) ? people.length : people.length - 1;
}

function rememberSetup(entry: Entry, seats: Sitter[], options: Options, lots: boolean): void {
  const { names, games } = recall();
  for (const [seat, { name, bot }] of seats.entries())
    names[seat] = bot ? (names[seat] ?? "") : name;
  games[entry.id] = {
    bots: seats.map(({ bot }) => bot),
    lots,
    options: changedOptions(entry, options),
  };
  remember({ names, games });
}

interface Props {
  entry: Entry;
  frame: GalleryFrame;
  channel: TableChannel;
  onBack: () => void;
}

export function Setup({ entry, frame: { room, invite, teach }, channel, onBack }: Props) {
  const memory = useMemo(recall, []);
  const last = memory.games[entry.id];
  const wanted = room ? partyOf(room) : last?.bots.length;
  const [count, setCount] = useState(entry.counts.includes(wanted) ? wanted : entry.players);
  const [sitters, setSitters] = useState(() => rememberedSitters(entry, memory));
  const [lots, setLots] = useState(last?.lots ?? false);
  const [options, setOptions] = useState(() => optionsWith(entry, last?.options ?? {}));
  const [rules, setRules] = useState("");
  const [edits, setEdits] = useState(0); // those that are finished, so not each letter typed
  const play = useAutofocus<HTMLButtonElement>();
  const seats = sitters.slice(0, count);

  const send = (type: "rules" | "start" | "invite" | "teach") => {
    if (type !== "rules" && !room) rememberSetup(entry, seats, options, lots);
    channel.say("");
    channel.send({ type, game: entry.id, seats, options, lots });
  };
  const submit = (event: Event) => {
    event.preventDefault();
    send("start");
  };
  const takePreset = (preset: Options) => {
    setOptions(preset);
    setEdits(edits + 1);
  };
  useReplies(channel, (reply) => reply.rules && reply.game === entry.id && setRules(reply.rules));
  useLayoutEffect(() => {
    if (rules) send("rules");
  }, [edits]);

  return (
    <form class="tw-setup" noValidate onSubmit={submit} onChange={() => setEdits(edits + 1)}>
      <div class="tw-about">
        <Picture entry={entry} />
        <div>
          <strong class="tw-title">{entry.title}</strong>
          <p>{entry.summary}</p>
        </div>
      </div>
      <div class="tw-toolbar">
        <Button ref={play} type="submit" primary class="tw-start">
          {t("Play")}
        </Button>
        {invite && <Button onClick={() => send("invite")}>{t("Invite players")}</Button>}
        {teach && !room && <Button onClick={() => send("teach")}>{t("Teach me")}</Button>}
        <Button onClick={() => (rules ? setRules("") : send("rules"))}>{t("Rules")}</Button>
        <Button onClick={onBack}>{t("All games")}</Button>
      </div>
      <Notice channel={channel} />
      {rules !== "" && (
        <div
          class="tw-rules"
          tabIndex={0}
          role="region"
          aria-label={t("Rules")}
          dangerouslySetInnerHTML={{ __html: rules }}
        />
      )}
      <div class="tw-columns">
        <fieldset>
          <legend>{t("Players")}</legend>
          <PlayerCount counts={entry.counts} value={count} onChange={setCount} />
          {/* In a room, the host seats the guests next. */}
          {!room && (
            <>
              <div class="tw-seating">
                {seats.map((sitter, seat) => (
                  <SeatFields
                    key={seat}
                    number={seat + 1}
                    sitter={sitter}
                    rememberedName={memory.names[seat] ?? ""}
                    onChange={(changed) =>
                      setSitters(sitters.map((each) => (each === sitter ? changed : each)))
                    }
                  />
                ))}
              </div>
              {count > 1 && (
                <Switch checked={lots} onChange={setLots}>
                  {t("Draw lots for first place")}
                </Switch>
              )}
            </>
          )}
        </fieldset>
        {entry.options.length > 0 && (
          <HouseRules entry={entry} options={options} onChange={setOptions} onPreset={takePreset} />
        )}
      </div>
    </form>
  );
}
