// The few things to do with a match that are at hand. The rest are in the menu.

import type { ComponentProps } from "preact";
import type { GameFrame, TableChannel } from "../transport/table";
import { Button, Icon, IconButton } from "../ui/controls";
import { FullScreenButton, type Screen } from "../ui/screen";
import { t } from "../ui/words";
import type { DrawerState } from "./drawer";

const BARS = "M3 5h14M3 10h14M3 15h14";
const BULB = "M8 18h4M7.5 14.5c0-3-3-3.5-3-7a5.5 5.5 0 0 1 11 0c0 3.5-3 4-3 7z";
const ARROW = "M7 3 3 7l4 4M3 7h9a5 5 0 0 1 0 10H8";
const BOOK = "M10 5C8 3 5 3 2 4v12c3-1 6-1 8 1 2-2 5-2 8-1V4c-3-1-6-1-8 1v12";
const GRID = "M3 3h14v14H3zM3 8h14M8 3v14";

/** A button with a word, or where `layout.css` has no room for that, a picture. */
function Tool({ label, path, ...rest }: ComponentProps<typeof IconButton>) {
  return (
    <Button title={label} aria-label={label} {...rest}>
      <Icon path={path} />
      <span>{label}</span>
    </Button>
  );
}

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
        <Tool
          label={t("Hint")}
          path={BULB}
          disabled={!can.hint}
          onClick={() => onTheBoard("hint")}
        />
      )}
      {!disabled.includes("undo") && (
        <Tool
          label={t("Undo")}
          path={ARROW}
          disabled={!can.undo}
          onClick={() => onTheBoard("undo")}
        />
      )}
      <Tool
        label={t("Rules")}
        path={BOOK}
        {...toggles("rules", () => channel.send({ type: "rules" }))}
      />
      {sheet && <Tool class="tw-scores" label={t("Scores")} path={GRID} {...toggles("scores")} />}
      <FullScreenButton screen={screen} />
      <IconButton label={t("Menu")} path={BARS} {...toggles("menu")} />
    </div>
  );
}
