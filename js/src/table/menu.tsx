// The rest of the things to do with a match, and its settings.

import type { ComponentProps } from "preact";
import { openSavedGame } from "../lobby/saves";
import type { TableRequest } from "../transport/table";
import { Button, Select, Switch } from "../ui/controls";
import { LanguagePicker } from "../ui/language";
import { t } from "../ui/words";
import type { GameState } from "./play";
import { TeachButton } from "./teaching";

function speeds(): [string, string][] {
  return [
    ["slow", t("Speed: slow")],
    ["normal", t("Speed: normal")],
    ["fast", t("Speed: fast")],
    ["instant", t("Speed: instant")],
  ];
}

export function Menu({ game }: { game: GameState }) {
  const { frame, channel, drawer, settings, race, confirm } = game;
  const { can, disabled, room, teaching } = frame;
  const hasFiles = can.host && !teaching;
  const item = (label: string, action: () => void, more?: ComponentProps<typeof Button>) => {
    const choose = () => {
      drawer.close();
      action();
    };
    return (
      <Button onClick={choose} {...more}>
        {label}
      </Button>
    );
  };
  const sends = (request: TableRequest) => () => channel.send(request);
  // A room asks the others about a draw or a rematch.
  const asks = (words: string, request: TableRequest) =>
    frame.over || (room && request.type !== "resign")
      ? sends(request)
      : () => confirm({ words, act: sends(request) });
  const stopsOthers = room && !frame.over && room.people.length > 1;
  const leaves = (act: () => void) => () =>
    stopsOthers ? confirm({ words: t("Stop this game for everyone?"), act }) : act();
  const givesUp =
    room && frame.seats.length > 2
      ? t("Give up, and let a bot play your seat?")
      : t("Does {name} give up?", { name: can.resign ?? "" });
  const saveNotation = t("Save {format}", { format: can.notation.slice(1).toUpperCase() });
  return (
    <div class="tw-menu">
      {teaching && <TeachButton game={game} />}
      {room && item(t("Room"), () => drawer.open("room"))}
      {!disabled.includes("odds") &&
        item(t("Odds"), () => settings.setOdds(!settings.odds), { "aria-expanded": settings.odds })}
      {item(t("History"), () => drawer.open("history"))}
      {!disabled.includes("undo") &&
        !room &&
        item(t("Redo"), sends({ type: "redo" }), { disabled: !can.redo })}
      {hasFiles && can.save && item(t("Save"), sends({ type: "save" }))}
      {hasFiles &&
        can.save &&
        can.notation !== "" &&
        item(saveNotation, sends({ type: "save", notation: true }))}
      {hasFiles &&
        item(
          t("Open"),
          leaves(() => openSavedGame(channel)),
        )}
      {can.draw && item(t("Draw"), asks(t("Do both sides agree to a draw?"), { type: "draw" }))}
      {item(t("Resign"), asks(givesUp, { type: "resign", who: can.resign }), {
        disabled: can.resign === null,
      })}
      {can.rematch &&
        !frame.over &&
        item(t("Rematch"), asks(t("Leave this game, and start a new one?"), { type: "rematch" }))}
      {frame.lobby && item(t("All games"), leaves(sends({ type: "gallery" })))}
      <Switch checked={settings.sound} onChange={settings.setSound}>
        {t("Sound")}
      </Switch>
      {can.autoplay && (
        <Switch checked={settings.autoplay} onChange={settings.setAutoplay}>
          {t("Play by itself")}
        </Switch>
      )}
      {(race.hasRaced || room?.races) && can.host && (
        <Switch checked={settings.timed} onChange={settings.setTimed}>
          {t("Against the clock")}
        </Switch>
      )}
      {can.host && (
        <Select
          label={t("Speed")}
          choices={speeds()}
          value={settings.speed}
          onChange={settings.setSpeed}
        />
      )}
      <LanguagePicker model={channel.model} />
    </div>
  );
}
