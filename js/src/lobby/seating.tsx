// Who sits where in a game that is being set up.

import type { Entry, SeatChoice } from "../protocol/lobby";
import { Select } from "../ui/controls";
import { t } from "../ui/words";
import type { Preferences } from "./memory";

export type Sitter = Required<SeatChoice>;

export function botLevels(): Record<string, string> {
  return { random: t("Random bot"), casual: t("Casual bot"), strong: t("Strong bot") };
}

/** A sitter for each seat that the game can have, as they were last time. */
export function rememberedSitters(entry: Entry, { names, games }: Preferences): Sitter[] {
  return Array.from({ length: Math.max(...entry.counts) }, (_, seat) => {
    const name = names[seat] ?? "";
    const bot = games[entry.id]?.bots[seat] ?? (seat === 0 || name ? "" : "casual");
    return bot in botLevels() ? { name: "", bot } : { name, bot: "" };
  });
}

export function PlayerCount(props: {
  counts: number[];
  value: number;
  onChange: (count: number) => void;
}) {
  const { counts, ...rest } = props;
  return (
    <Select
      label={t("Number of players")}
      choices={counts.map((n) => [n, t("{n:player}", { n })])}
      {...rest}
    />
  );
}

interface Props {
  number: number;
  sitter: Sitter;
  rememberedName: string;
  onChange: (sitter: Sitter) => void;
}

export function SeatFields({ number, sitter, rememberedName, onChange }: Props) {
  // A person's remembered name is not passed on to a bot.
  const setBot = (bot: string) => {
    const [from, to] = bot ? [rememberedName, ""] : ["", rememberedName];
    onChange({ bot, name: sitter.name === from ? to : sitter.name });
  };
  return (
    <div>
      {number}
      <input
        class="tw-field"
        placeholder={t("Name")}
        maxLength={60}
        aria-label={t("Name of player {number}", { number })}
        value={sitter.name}
        onInput={(event) => onChange({ ...sitter, name: event.currentTarget.value })}
      />
      <Select
        label={t("Who plays seat {number}", { number })}
        choices={[["", t("Person")], ...Object.entries(botLevels())]}
        value={sitter.bot}
        onChange={setBot}
      />
    </div>
  );
}
