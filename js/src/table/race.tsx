// A race of reflexes. The page times the people, and never knows whether acting is right.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Press, Racer } from "../protocol/table";
import type { GameFrame, TableChannel } from "../transport/table";
import { Button } from "../ui/controls";
import { useLatestTruthy, useRedraw, useStateUntil } from "../ui/hooks";
import { t } from "../ui/words";
import type { Settings } from "./settings";

const TICK = 120; // how often Python is asked whether a bot has got there first
const LATE = 600; // milliseconds after a race, in which a press on the board was meant for it
const LEAST_STRETCH = 0.7;

export function useRace(channel: TableChannel, frame: GameFrame, { timed, pace }: Settings) {
  // The window runs this many times as long as usual, or with 0, is not timed.
  const stretch = timed ? Math.max(LEAST_STRETCH, pace) : 0;
  const { open, start, presses } = useMemo(
    () => ({ open: frame.race, start: performance.now(), presses: [] as Press[] }),
    [frame.revision, stretch],
  );
  const closedAt = useRef(-Infinity);
  const redraw = useRedraw();
  const elapsed = () => (stretch ? (performance.now() - start) / stretch : null);
  const [hasReported, setReported] = useStateUntil(false, [presses]);
  const report = () => {
    if (!timed && frame.room) setReported(true);
    channel.send({ type: "race", presses, elapsed: elapsed() });
  };
  const hasPressed = (seat: number) => presses.some((press) => press.seat === seat);

  const press = (seat: number) => {
    if (!open || hasPressed(seat)) return;
    presses.push({ seat, time: elapsed() ?? 0 });
    redraw();
    // Untimed, each of several people has their say before "Go on".
    if (timed || presses.length === open.seats.length) report();
  };

  /** Is this press on the board a part of the race? It counts where it is clear whose it is. */
  const takes = (item: string) => {
    if (!open) return performance.now() - closedAt.current < LATE;
    const { seats } = open;
    const racer = seats.length === 1 ? seats[0] : seats.find((each) => each.item === item);
    if (racer) press(racer.seat);
    else if (seats.length) channel.say(t("Press your own button, or your letter."));
    return seats.length > 0;
  };

  const onKey = (event: KeyboardEvent) => {
    const letter = event.code.replace("Key", "").toLowerCase();
    const racer = open?.seats.find(
      ({ key }) => key === event.key.toLowerCase() || (key === letter && event.key > "z"),
    );
    if (racer && !event.repeat && !event.ctrlKey && !event.metaKey) press(racer.seat);
  };

  useLayoutEffect(() => {
    if (!open || !timed) return;
    const timer = setInterval(() => channel.waiting || channel.apology || report(), TICK);
    return () => {
      clearInterval(timer);
      closedAt.current = performance.now();
    };
  }, [presses]);

  const latest = useLatestTruthy(open && { ...open, timed }, [frame.match]);
  const hasRaced = useLatestTruthy(open !== null, [frame.title]);
  return {
    latest,
    isOpen: open !== null,
    hasRaced,
    hasPressed,
    hasReported,
    press,
    report,
    takes,
    onKey,
  };
}

/**
 * The latest race's buttons. They keep a row of their own between races, so that neither a
 * double click nor a late slap lands on another button.
 */
export function RaceButtons({ race }: { race: ReturnType<typeof useRace> }) {
  const { latest, isOpen, hasPressed, hasReported, press, report } = race;
  if (!latest) return <div class="tw-race" />;
  const { seats, label, timed } = latest;
  const listeners = ({ seat }: Racer) =>
    timed
      ? {
          // A click comes only on release, and only from one finger at a time.
          onPointerDown: () => press(seat),
          // Or lifting the finger would click whatever has taken this button's place.
          onTouchStart: (event: Event) => event.preventDefault(),
          onClick: ({ detail }: MouseEvent) => detail === 0 && press(seat),
        }
      : { onClick: () => press(seat) };
  return (
    <div class="tw-race">
      {seats.map((racer) => (
        <Button
          key={racer.seat}
          primary
          class="tw-slap"
          disabled={!isOpen}
          aria-pressed={hasPressed(racer.seat)}
          data-seat={racer.seat}
          {...listeners(racer)}
        >
          {seats.length > 1 ? t("{name}: {action}", { name: racer.name, action: label }) : label}
          {racer.key !== "" && <kbd>{racer.key.toUpperCase()}</kbd>}
        </Button>
      ))}
      {!timed && (
        <Button class="tw-go-on" disabled={!isOpen || hasReported} onClick={report}>
          {hasReported ? t("Waiting for the others…") : t("Go on")}
        </Button>
      )}
    </div>
  );
}
