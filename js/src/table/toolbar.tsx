// The few things to do with a match that are at hand. The rest are in the menu.

import type { GameFrame, TableChannel } from "../transport/table";
import { Button, IconButton } from "../ui/controls";
import { FullScreenButton, type Screen } from "../ui/screen";
import { t } from "../ui/words";
import type { DrawerState } from "./drawer";

const BARS = "M3 5h14M3 10h14M3 15h14";

interface Props {
  frame: GameFrame;
  channel: TableChannel;
  drawer: DrawerState;
  screen: Screen;
}

export function Toolbar({ frame: { can, disabled, sheet }, channel, drawer, screen }: Props) {
  // The answer shows on the board, so no panel may lie over that.
  const onTheBoard = (type: "hint" | "undo") => {
    drawer.close();
    channel.send({ type });
  };
  const toggles = (name: keyof DrawerState["openers"], open = () => drawer.open(name)) => ({
    ref: drawer.openers[name],
    "aria-expanded": drawer.name === name,
    onClick: drawer.name === name ? drawer.close : open,
  });
  return (
    <div class="tw-toolbar tw-tools">
      {!can.autoplay && !disabled.includes("hints") && (
        <Button disabled={!can.hint} onClick={() => onTheBoard("hint")}>
          {t("Hint")}
        </Button>
      )}
      {!disabled.includes("undo") && (
        <Button disabled={!can.undo} onClick={() => onTheBoard("undo")}>
          {t("Undo")}
        </Button>
      )}
      <Button {...toggles("rules", () => channel.send({ type: "rules" }))}>{t("Rules")}</Button>
      {sheet && (
        <Button class="tw-scores" {...toggles("scores")}>
          {t("Scores")}
        </Button>
      )}
      <FullScreenButton screen={screen} />
      <IconButton label={t("Menu")} path={BARS} {...toggles("menu")} />
    </div>
  );
}
