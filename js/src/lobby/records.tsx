// The lobby's Records: who has won, the best scores, how the dice fell, and past games.

import { Fragment } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type * as lobby from "../protocol/lobby";
import { Confirm } from "../table/confirm";
import { useReplies } from "../transport/hooks";
import type { TableChannel } from "../transport/table";
import { Button, flag, IconButton, Select } from "../ui/controls";
import { useAutofocus, useStateUntil } from "../ui/hooks";
import { Notice } from "../ui/notice";
import { numeral, t } from "../ui/words";
import { Cup } from "./evening";
import { dateOf } from "./saves";
import { Picture } from "./setup";

export type Choice = Omit<lobby.Records, "type">;

const FEW = 8; // games, until the rest are asked for
const BIN = "M3 5h14M8 5V3h4v2M5 5l1 12h8l1-12M8.5 8v6M11.5 8v6";

interface Props {
  choice: Choice;
  inRoom: boolean; // whose table cannot open a past game
  channel: TableChannel;
  onChoose: (choice: Choice | null) => void;
}

export function Records({ choice, inRoom, channel, onChoose }: Props) {
  const catalogue = String(channel.model.get("_catalogue") || "[]"); // a guest has none
  const entries: lobby.Entry[] = useMemo(() => JSON.parse(catalogue), [catalogue]);
  const [report, setReport] = useState<lobby.RecordsReport>();
  const page = useRef<HTMLDivElement>(null);
  const back = useAutofocus<HTMLButtonElement>();
  useReplies(channel, (reply: lobby.LobbyReply) => reply.records && setReport(reply.records));
  useLayoutEffect(() => {
    channel.say("");
    channel.send({ type: "records", ...choice });
  }, [choice]);
  useLayoutEffect(() => {
    // A button that goes takes the focus with it, and keys would then reach the notebook.
    if (document.activeElement === document.body) page.current?.focus({ preventScroll: true });
  }, [channel.waiting]);
  const part = report && { report, channel, onChoose };
  return (
    <div ref={page} class="tw-lobby tw-records" tabIndex={-1}>
      <div class="tw-heading">
        <strong class="tw-title">{t("Records")}</strong>
        <Button ref={back} onClick={() => onChoose(null)}>
          {inRoom ? t("Back") : t("All games")}
        </Button>
      </div>
      <Notice channel={channel} />
      {report?.count === 0 && (
        <p class="tw-status">{t("Finish a game, and it will be kept here.")}</p>
      )}
      {part && report.count > 0 && (
        <>
          <Players {...part} />
          <SamePerson {...part} />
          <Games {...part} entries={entries} />
          {report.dice.length > 0 && <h3>{t("Are the dice against you?")}</h3>}
          <div class="tw-plaques">
            {report.dice.map((dice) => (
              <Luck key={dice.name + dice.faces} {...dice} />
            ))}
          </div>
          <PastGames {...part} inRoom={inRoom} />
        </>
      )}
      <p class="tw-note">{report?.notes.join(" ")}</p>
    </div>
  );
}

type PartProps = Pick<Props, "channel" | "onChoose"> & { report: lobby.RecordsReport };

function Wins({ won, played }: { won: number; played: number }) {
  return (
    <>
      <span>{t("Won {won} of {played}", { won, played })}</span>
      <span class="tw-share" style={{ "--tw-share": `${(100 * won) / played}%` }} />
    </>
  );
}

function Players({ report: { players, player, game }, onChoose }: PartProps) {
  return (
    <div class="tw-plaques tw-players" role="group" aria-label={t("Players")}>
      {players.map(({ key, name, won, played, streak }) => (
        <Button
          key={key}
          aria-pressed={key === player}
          onClick={() => onChoose({ game, player: key === player ? "" : key })}
        >
          <strong>
            {won > 0 && won === players[0].won && <Cup />}
            <bdi>{name}</bdi>
          </strong>
          <Wins won={won} played={played} />
          {streak > 1 && <span class="tw-note">{t("Best run: {n} in a row", { n: streak })}</span>}
        </Button>
      ))}
    </div>
  );
}

/** Joins the chosen player to another, since one person may have several names or devices. */
function SamePerson({ report, channel }: PartProps) {
  const { players, player, game } = report;
  const [other, setOther] = useStateUntil("", [report]);
  const others = players.filter(({ key }) => key !== player);
  const unite = (other: string) => channel.send({ type: "unite", player, game, other });
  if (!player)
    return others.length > 1 ? (
      <p class="tw-note">{t("Is one person listed twice? Press one of their names.")}</p>
    ) : null;
  return (
    <div class="tw-toolbar">
      {others.length > 0 && (
        <Select
          label={t("The same person as…")}
          choices={[
            ["", t("The same person as…")],
            ...others.map(({ key, name }): [string, string] => [key, name]),
          ]}
          value={other}
          onChange={setOther}
        />
      )}
      {other && (
        <Button primary onClick={() => unite(other)}>
          {t("Count as one person")}
        </Button>
      )}
      {players.some(({ key, joined }) => joined && key === player) && (
        <Button onClick={() => unite("")}>{t("Count apart again")}</Button>
      )}
    </div>
  );
}

function Games({ report, entries, onChoose }: PartProps & { entries: lobby.Entry[] }) {
  const { games, game, player, players } = report;
  const [showsAll, setShowsAll] = useState(false);
  const isOnePerson = player !== "" || players.length === 1;
  return (
    <>
      <h3>{t("Games and best scores")}</h3>
      <div class="tw-plaques tw-games">
        {games.map(({ key, title, won, played, best }, place) => (
          <Button
            key={key}
            hidden={game ? key !== game : place >= FEW && !showsAll}
            aria-pressed={key === game}
            onClick={() => onChoose({ player, game: key === game ? "" : key })}
          >
            {entries
              .filter(({ id }) => id === key.replace("own ", ""))
              .slice(0, 1)
              .map((entry) => (
                <Picture key={entry.id} entry={entry} />
              ))}
            <span>
              <strong>{title}</strong>
              {isOnePerson ? (
                <Wins won={won} played={played} />
              ) : (
                <span>{t("Played: {played}", { played })}</span>
              )}
              {best.map(({ score, name, rules }) => (
                <span key={rules}>
                  <b class="tw-best">{score}</b> <bdi>{name}</bdi>
                  <small class="tw-note">{rules}</small>
                </span>
              ))}
            </span>
          </Button>
        ))}
      </div>
      <div class="tw-toolbar">
        {!game && games.length > FEW && (
          <Button aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? t("Show fewer") : t("Show more")}
          </Button>
        )}
        {(game || player) && <Button onClick={() => onChoose({})}>{t("All records")}</Button>}
      </div>
    </>
  );
}

const PIPS = ["4", "08", "048", "0268", "02468", "023568"]; // on a grid of three by three

function Die({ face }: { face: number }) {
  const pip = (n: string) => `M${(+n % 3) * 5 + 5} ${Math.floor(+n / 3) * 5 + 5}h0`;
  return (
    <svg viewBox="0 0 20 20" role="img" aria-label={`${face}`}>
      <path d={[...PIPS[face - 1]].map(pip).join("")} />
    </svg>
  );
}

/** A bar for each face, across a line at the exact chance. */
function Luck({ name, faces, counts, verdict, why }: lobby.DiceRecord) {
  const [total, sides] = [counts.reduce((sum, count) => sum + count), faces.length];
  const width = (count: number) => `${(100 * count) / Math.max(1, ...counts)}%`;
  return (
    <div>
      <strong>
        <bdi>{name}</bdi>: {verdict}
      </strong>
      <div class="tw-luck" style={{ "--tw-fair": width(total / sides) }}>
        {counts.map((count, n) => (
          <Fragment key={n}>
            {faces.join() === "1,2,3,4,5,6" ? <Die face={n + 1} /> : <span>{faces[n]}</span>}
            <i style={{ "--tw-share": width(count) }} />
            <span>{numeral(count)}</span>
          </Fragment>
        ))}
      </div>
      <span class="tw-note">
        {t("Dice thrown: {total}. The dashed line is the exact chance, 1 in {sides}.", {
          total,
          sides,
        })}
      </span>
      <span>{why}</span>
    </div>
  );
}

function PastGames({ report, channel, inRoom, onChoose }: PartProps & Pick<Props, "inRoom">) {
  const { player, game, page, pages, count, newest, past } = report;
  const [asked, ask] = useStateUntil<string | null | undefined>(undefined, [report]);
  const question = (id: string | null, words: string) =>
    asked === id && (
      <Confirm
        confirmation={{
          words,
          act: () => channel.send({ type: "erase", player, game, page, newest, id }),
        }}
        channel={channel}
        onAnswer={() => ask(undefined)}
      />
    );
  const turn = (to: number, label: string) => (
    <Button disabled={to < 0 || to >= pages} onClick={() => onChoose({ player, game, page: to })}>
      {label}
    </Button>
  );
  return (
    <>
      <h3>{t("Past games")}</h3>
      {past.map(({ id, time, title, seats }) => (
        <div key={id} class="tw-past">
          <div>
            <strong>{title}</strong> <span class="tw-note">{dateOf(time)}</span>
            <p>
              {seats.map(([name, score, won]) => (
                <span key={name} data-won={flag(won)}>
                  {won && <Cup />}
                  <bdi>{name}</bdi>
                  {score && `: ${score}`}
                </span>
              ))}
            </p>
          </div>
          {!inRoom && (
            <Button onClick={() => channel.send({ type: "revisit", id })}>{t("Review")}</Button>
          )}
          <IconButton label={t("Delete")} path={BIN} onClick={() => ask(id)} />
          {question(id, t("Delete this game for good?"))}
        </div>
      ))}
      <div class="tw-toolbar">
        {pages > 1 && turn(page - 1, t("Newer"))}
        {pages > 1 && <span class="tw-note">{`${page + 1} / ${pages}`}</span>}
        {pages > 1 && turn(page + 1, t("Older"))}
        <Button onClick={() => ask(null)}>{t("Delete all of these")}</Button>
      </div>
      {question(
        null,
        t("Delete {count:game} for good, for every player in these records?", { count }),
      )}
    </>
  );
}
