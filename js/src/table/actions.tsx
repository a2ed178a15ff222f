// The row under the board: the buttons that finish a move, and pickers for numbers.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Offer, Picker } from "../protocol/scene";
import type { HintMarks, Position } from "../protocol/table";
import { Button, flag, Select } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";

const MAX_BUTTONS = 12;

const wording = ({ label, move }: Offer) => label || move[0].toUpperCase() + move.slice(1);

type Play = (move: string) => void;

interface Props {
  frame: Position;
  ready: Offer[];
  hint: HintMarks;
  onPlay: Play;
  onRefuse: (why: string) => void;
  children: ComponentChildren;
}

export function Actions({ frame, ready, hint, onPlay, onRefuse, children }: Props) {
  const hasList = ready.length > MAX_BUTTONS;
  return (
    <div class="tw-actions">
      {frame.typed && <TypedOutcome onPlay={onPlay} />}
      {hasList && (
        <MoveList key={JSON.stringify(ready)} offers={ready} hint={hint} onPlay={onPlay} />
      )}
      {!hasList &&
        ready.map((offer) => (
          <Button
            key={`${offer.move}\n${offer.label}`}
            primary={!offer.quiet}
            data-move={offer.move}
            data-hint={flag(offer.move === hint.move)}
            onClick={() => onPlay(offer.move)}
          >
            {wording(offer)}
          </Button>
        ))}
      {frame.pickers.map((picker) => (
        <NumberPicker
          key={JSON.stringify(picker)}
          picker={picker}
          hint={hint}
          onPlay={onPlay}
          onRefuse={onRefuse}
        />
      ))}
      {children}
    </div>
  );
}

function MoveList({ offers, hint, onPlay }: { offers: Offer[] } & Pick<Props, "hint" | "onPlay">) {
  const first = offers.find(({ move }) => move === hint.move) ?? offers[0];
  const [move, setMove] = useStateUntil(first.move, [hint]);
  return (
    <span class="tw-picker tw-choice">
      <Select
        label={t("Your move")}
        choices={offers.map((offer) => [offer.move, wording(offer)])}
        value={move}
        onChange={setMove}
      />
      <Button primary data-hint={flag(move === hint.move)} onClick={() => onPlay(move)}>
        {t("Play")}
      </Button>
    </span>
  );
}

function TypedOutcome({ onPlay }: { onPlay: Play }) {
  const field = useRef<HTMLInputElement>(null);
  const label = t("What your real dice or cards show");
  const submit = (event: Event) => {
    event.preventDefault();
    onPlay(field.current?.value ?? "");
    field.current?.select();
  };
  return (
    <form class="tw-picker" onSubmit={submit}>
      <input ref={field} class="tw-field" aria-label={label} placeholder={label} size={30} />
      <Button type="submit" primary>
        {t("Enter")}
      </Button>
    </form>
  );
}

/** The amount that a picker allows which is nearest to a number. */
function nearest({ low, high, step }: Picker, wanted: number): number {
  const steps = Math.min(Math.round((wanted - low) / step), Math.floor((high - low) / step));
  return low + step * Math.max(0, steps);
}

function NumberPicker({
  picker,
  hint,
  onPlay,
  onRefuse,
}: { picker: Picker } & Pick<Props, "hint" | "onPlay" | "onRefuse">) {
  const { label, verb, low, high, step, start } = picker;
  const moveOf = (amount: number | string) => `${verb} ${amount}`.trim();
  const last = hint.move?.split(" ").pop() ?? "";
  const hinted = moveOf(Number(last)) === hint.move && last;
  const [text, setText] = useStateUntil(hinted || String(start), [hinted]);
  const amount = text ? nearest(picker, Number(text)) : start;
  const name = label.replace("{}", "").trim();
  const send = () => {
    if (text && Number(text) === amount) onPlay(moveOf(amount));
    else if (step === 1) onRefuse(t("Give a whole number from {low} to {high}.", { low, high }));
    else onRefuse(t("Give {low} to {high}, in steps of {step}.", { low, high, step }));
  };
  const nudge = (by: number) => setText(String(nearest(picker, amount + by)));
  const field = {
    min: low,
    max: high,
    step,
    onInput: (event: Event) => setText((event.target as HTMLInputElement).value),
    onKeyDown: ({ key, repeat }: KeyboardEvent) => key === "Enter" && !repeat && send(),
  };
  return (
    <span class="tw-picker" data-verb={verb}>
      {low < high && (
        <>
          <Button aria-label={t("Less")} onClick={() => nudge(-step)}>
            −
          </Button>
          <input class="tw-slider" type="range" aria-label={name} {...field} value={amount} />
          <Button aria-label={t("More")} onClick={() => nudge(step)}>
            +
          </Button>
          <input
            class="tw-field tw-amount"
            type="number"
            inputMode="numeric"
            aria-label={t("{action}: type a number", { action: name })}
            {...field}
            value={text}
            onFocus={(event) => event.currentTarget.select()}
          />
        </>
      )}
      <Button primary data-hint={flag(text === hinted)} onClick={send}>
        {label.replace("{}", text || "…")}
      </Button>
    </span>
  );
}
