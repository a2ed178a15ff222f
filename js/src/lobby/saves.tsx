// Games to come back to: the unfinished ones that Python has kept, and a saved file.

import { useState } from "preact/hooks";
import { MAX_SAVE } from "../protocol/limits";
import type { UnfinishedGame } from "../protocol/table";
import type { TableChannel } from "../transport/table";
import { Button, flag } from "../ui/controls";
import { locale, t } from "../ui/words";

export function openSavedGame(channel: TableChannel): void {
  void channel.upload((name) => ({ type: "load", name }), MAX_SAVE);
}

/** A time in the view's language. English has many formats, so it takes the browser's. */
export function dateOf(seconds: number): string {
  const english = [...navigator.languages.filter((tag) => /^en\b/.test(tag)), "en"];
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(seconds * 1000).toLocaleString(locale === "en" ? english : locale, style);
}

function Row({ game, channel }: { game: UnfinishedGame; channel: TableChannel }) {
  const { id, words, detail, time, resume, dismissed } = game;
  const action = (label: string, type: "restore" | "resume" | "dismiss") => (
    <Button onClick={() => channel.send({ type, id })}>{label}</Button>
  );
  return (
    <div data-dismissed={flag(dismissed)}>
      <span>
        <span>{words}</span>
        <span class="tw-note">{[dateOf(time), ...detail].join(" · ")}</span>
      </span>
      {dismissed && action(t("Bring back"), "restore")}
      {!dismissed && resume !== "" && action(resume, "resume")}
      {!dismissed && action(t("Dismiss"), "dismiss")}
    </div>
  );
}

interface Props {
  games: UnfinishedGame[];
  /** How many are listed until the rest are asked for. */
  atFirst: number;
  channel: TableChannel;
}

export function UnfinishedGames({ games, atFirst, channel }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  return (
    <div class="tw-earlier">
      {(showsAll ? games : games.slice(0, atFirst)).map((game) => (
        <Row key={game.id} game={game} channel={channel} />
      ))}
      {games.length > atFirst && (
        <Button aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? t("Show fewer") : t("Show all {n:unfinished game}", { n: games.length })}
        </Button>
      )}
    </div>
  );
}
