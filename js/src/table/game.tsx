// The layout of a match on the page. It knows no game.

import { Evening } from "../lobby/evening";
import { UnfinishedGames } from "../lobby/saves";
import { People } from "../room/people";
import { Requests } from "../room/requests";
import { isMyTurn, useTurnSignal } from "../room/turn";
import type { GameFrame } from "../transport/table";
import { Button, flag } from "../ui/controls";
import { Notice } from "../ui/notice";
import { t } from "../ui/words";
import { Actions } from "./actions";
import { Confirm } from "./confirm";
import { Drawer } from "./drawer";
import { Announcer, History, Log } from "./log";
import { Menu } from "./menu";
import { OddsPanel } from "./odds";
import { type GameProps, type GameState, useGame } from "./play";
import { RaceButtons } from "./race";
import { RetryBox, ReviewControls, ReviewPanel, Timeline } from "./review";
import { Seats, Standings } from "./seats";
import { ScoreSheet } from "./sheet";
import { Stage } from "./stage";
import { TeachButton, Teaching } from "./teaching";
import { Toolbar } from "./toolbar";

/** The match is over, and no review is looking back. */
const isAtEnd = ({ over, step, steps }: GameFrame) => over && step === steps;

/** Two columns. Where there is room for only one, `layout.css` merges them. */
export function Game(props: GameProps) {
  const { frame, channel, screen } = props;
  const game = useGame(props);
  useTurnSignal(frame, game.settings.sound);
  return (
    <div
      class="tw-game"
      style={{ "--tw-shape": frame.size[0] / frame.size[1] }}
      data-over={flag(isAtEnd(frame))}
      data-review={flag(game.review.isShown)}
      data-automatic={flag(frame.automatic)}
      data-turn={flag(isMyTurn(frame))}
      data-pending={flag(game.pending !== null)}
    >
      <UnfinishedGames games={frame.earlier} atFirst={1} channel={channel} />
      <div class="tw-body">
        <MainColumn game={game} />
        <div class="tw-side">
          <strong class="tw-title">{frame.title}</strong>
          <Seats frame={frame} />
          <Toolbar frame={frame} channel={channel} drawer={game.drawer} screen={screen} />
          <Panels game={game} />
        </div>
      </div>
      <div class="tw-notice tw-warning" role="status">
        {frame.warning || null}
      </div>
      <Announcer frame={frame} since={game.firstNewStep} />
    </div>
  );
}

function MainColumn({ game }: { game: GameState }) {
  const { frame, channel, picking, confirmation, send } = game;
  const play = (move: string) => {
    const words = frame.offers.find((offer) => offer.move === move)?.question;
    if (words) game.confirm({ words, act: () => game.play(move) });
    else game.play(move);
  };
  return (
    <div class="tw-main">
      <div class="tw-status">{frame.status}</div>
      <Stage
        frame={frame}
        board={game.board}
        celebrates={game.celebrates}
        onUncover={() => send({ type: "uncover" })}
      />
      {game.review.isShown && <Timeline frame={frame} review={game.review} />}
      <Actions
        frame={frame}
        ready={picking.ready()}
        hint={game.hint}
        onPlay={play}
        onRefuse={(why) => channel.say(why)}
      >
        {picking.picked.length > 0 && !picking.gathering && !game.review.verdict?.good && (
          <Button onClick={game.cancel}>{t("Cancel")}</Button>
        )}
        {frame.skip && <Button onClick={game.skip}>{t("Skip to the end")}</Button>}
        {frame.over && !frame.retry && <Ending game={game} />}
      </Actions>
      {frame.retry && <RetryBox review={game.review} />}
      <RaceButtons race={game.race} />
      {confirmation && (
        <Confirm
          confirmation={confirmation}
          channel={channel}
          onAnswer={() => game.confirm(null)}
        />
      )}
      {frame.room && <Requests room={frame.room} channel={channel} />}
      <div class="tw-words">
        <Notice channel={channel} />
      </div>
    </div>
  );
}

function Ending({ game }: { game: GameState }) {
  const { frame, review, send } = game;
  return (
    <>
      {review.isOpen && <ReviewControls review={review} />}
      {!review.isOpen && frame.scores.length > 1 && <Standings frame={frame} />}
      {!review.isOpen && <Evening standings={frame.evening} />}
      {frame.teaching && !review.isOpen && <TeachButton game={game} primary />}
      {frame.can.rematch && !review.isOpen && (
        <Button primary onClick={() => send({ type: "rematch" })}>
          {t("Rematch")}
        </Button>
      )}
      {!frame.disabled.includes("review") && (
        <Button aria-expanded={review.isOpen} onClick={review.toggle}>
          {review.isOpen ? t("Close review") : t("Review")}
        </Button>
      )}
      {frame.lobby && !review.isOpen && (
        <Button onClick={() => send({ type: "gallery" })}>{t("Another game")}</Button>
      )}
      {frame.room && !review.isOpen && <Button onClick={game.onRecords}>{t("Records")}</Button>}
    </>
  );
}

function Panels({ game }: { game: GameState }) {
  const { frame, channel, settings, review, drawer } = game;
  const sheet = frame.sheet && (
    <ScoreSheet sheet={frame.sheet} picking={game.picking} hint={game.hint} />
  );
  return (
    <div class="tw-panels">
      {!review.isOpen && <Teaching game={game} />}
      {review.isShown && <ReviewPanel frame={frame} review={review} />}
      {settings.odds && !frame.disabled.includes("odds") && (
        <OddsPanel
          frame={frame}
          channel={channel}
          overlay={game.board.overlay}
          onClose={() => settings.setOdds(false)}
        />
      )}
      {sheet}
      <Log frame={frame} />
      <Drawer drawer={drawer} action={drawer.name === "rules" && <TeachButton game={game} />}>
        {drawer.name === "menu" && <Menu game={game} />}
        {drawer.name === "rules" && (
          <div class="tw-rules" dangerouslySetInnerHTML={{ __html: drawer.rules }} />
        )}
        {drawer.name === "scores" && sheet}
        {drawer.name === "history" && <History frame={frame} channel={channel} />}
        {drawer.name === "room" && frame.room && <People room={frame.room} channel={channel} />}
      </Drawer>
    </div>
  );
}
