// The lobby's gallery: search, filters, and a tile for each game.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Entry } from "../protocol/lobby";
import type { Model } from "../transport/model";
import type { GalleryFrame, TableChannel } from "../transport/table";
import { Button, Select } from "../ui/controls";
import { useAutofocus, useStateUntil } from "../ui/hooks";
import { LanguagePicker } from "../ui/language";
import { Notice, useFreshNotice } from "../ui/notice";
import { FullScreenButton, type Screen } from "../ui/screen";
import { t } from "../ui/words";
import { Evening } from "./evening";
import type { Choice } from "./records";
import { openSavedGame, UnfinishedGames } from "./saves";
import { fits, otherName, playerCounts, type Query } from "./search";
import { Picture, Setup } from "./setup";

const FEW = 8; // games, which need no search
const MOST_PLAYERS = 12;
const MINUTES = [5, 10, 15, 30];

function kinds(): Record<string, string> {
  return { race: t("Race"), strategy: t("Strategy"), cards: t("Cards"), dice: t("Dice") };
}

/** What the gallery keeps while a game is played. */
export function useBrowsing(model: Model) {
  const [query, setQuery] = useState<Query>({ words: "", kind: "", players: "", minutes: "" });
  const linkedGame = useRef(model.get("_game")); // the page's address names it
  const [records, setRecords] = useState<Choice | null>(null); // while they are on show
  return { query, setQuery, linkedGame, records, setRecords };
}

interface Props {
  frame: GalleryFrame;
  channel: TableChannel;
  screen: Screen;
  browsing: ReturnType<typeof useBrowsing>;
}

export function Gallery({ frame, channel, screen, browsing }: Props) {
  const { query, setQuery, linkedGame, setRecords } = browsing;
  const catalogue = String(channel.model.get("_catalogue"));
  const entries: Entry[] = useMemo(() => JSON.parse(catalogue), [catalogue]);
  const linked = entries.find(({ id }) => id === linkedGame.current);
  const [chosen, choose] = useStateUntil(linked, [frame.revision]);
  const [left, setLeft] = useStateUntil<Entry | undefined>(undefined, [frame.revision]);
  const found = entries.filter((entry) => fits(entry, query));
  useFreshNotice(channel);
  useLayoutEffect(() => {
    linkedGame.current = undefined;
  }, []);
  const back = () => {
    channel.say("");
    setLeft(chosen);
    choose(undefined);
  };
  if (chosen)
    return (
      <div class="tw-lobby">
        <UnfinishedGames
          games={frame.earlier.filter(({ id }) => id.startsWith(`${chosen.id}-`))}
          atFirst={1}
          channel={channel}
        />
        <Setup entry={chosen} frame={frame} channel={channel} onBack={back} />
      </div>
    );
  return (
    <div class="tw-lobby">
      <Notice channel={channel} />
      <div class="tw-browser">
        <div class="tw-heading">
          <strong class="tw-title">{t("Pick a game")}</strong>
          <LanguagePicker model={channel.model} />
          <FullScreenButton screen={screen} />
        </div>
        <div class="tw-toolbar tw-finders">
          {entries.length > FEW && (
            <Filters query={query} count={found.length} onChange={setQuery} />
          )}
          <Button onClick={() => openSavedGame(channel)}>{t("Open a saved game")}</Button>
          <Button onClick={() => setRecords({})}>{t("Records")}</Button>
        </div>
        <Evening standings={frame.evening} />
        <UnfinishedGames games={frame.earlier} atFirst={3} channel={channel} />
        <div class="tw-tiles">
          {entries.map((entry) => (
            <Tile
              key={entry.id}
              entry={entry}
              alias={otherName(entry, query.words)}
              hidden={!found.includes(entry)}
              takesFocus={entry === left}
              onClick={() => choose(entry)}
            />
          ))}
        </div>
      </div>
    </div>
  );
}

function Filters({
  query,
  count,
  onChange,
}: {
  query: Query;
  count: number;
  onChange: (query: Query) => void;
}) {
  const filter = (name: keyof Query, label: string, any: string, choices: [string, string][]) => (
    <Select
      label={label}
      choices={[["", any], ...choices]}
      value={query[name]}
      onChange={(value) => onChange({ ...query, [name]: value })}
    />
  );
  const players = Array.from({ length: MOST_PLAYERS }, (_, n): [string, string] => [
    `${n + 1}`,
    n ? playerCounts([n + 1]) : t("Alone"),
  ]);
  const lengths = MINUTES.map((n): [string, string] => [`${n}`, t("Up to {n:minute}", { n })]);
  return (
    <>
      <input
        class="tw-field tw-search"
        type="search"
        placeholder={t("Search")}
        aria-label={t("Search the games")}
        value={query.words}
        onInput={(event) => onChange({ ...query, words: event.currentTarget.value })}
      />
      {filter("kind", t("Kind"), t("Any kind"), Object.entries(kinds()))}
      {filter("players", t("Players"), t("Any players"), players)}
      {filter("minutes", t("Length"), t("Any length"), lengths)}
      <span class="tw-note" role="status">
        {count ? t("{count:game}", { count }) : t("No games")}
      </span>
    </>
  );
}

interface TileProps {
  entry: Entry;
  alias: string;
  hidden: boolean;
  takesFocus: boolean;
  onClick: () => void;
}

function Tile({ entry, alias, takesFocus, ...rest }: TileProps) {
  const ref = useAutofocus<HTMLButtonElement>();
  const length = entry.kind && t("{n} min", { n: entry.minutes });
  const facts = [kinds()[entry.kind], playerCounts(entry.counts), length];
  return (
    <button
      ref={takesFocus ? ref : null}
      class="tw-tile"
      type="button"
      data-game={entry.id}
      {...rest}
    >
      <Picture entry={entry} />
      <strong>{entry.title}</strong>
      <span class="tw-alias">{alias && t("Like {name}", { name: alias })}</span>
      <span class="tw-note">{facts.filter(Boolean).join(" · ")}</span>
      <span>{entry.summary}</span>
    </button>
  );
}
