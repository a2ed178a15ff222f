// The board's place on the page, with what may lie over it: the cover between hands, and confetti.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Position, Seat } from "../protocol/table";
import { Button } from "../ui/controls";
import type { Board } from "./board";

const CONFETTI = 36;

interface Props {
  frame: Position;
  board: Board;
  celebrates: boolean;
  onUncover: () => void;
}

export function Stage({ frame: { cover, seats }, board, celebrates, onUncover }: Props) {
  const layers = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => layers.current?.append(board.backdrop, board.svg), [board]);
  return (
    <div class="tw-stage">
      <div ref={layers} class="tw-layers" />
      {cover && (
        <div class="tw-cover">
          <p>{cover.words}</p>
          <Button primary onClick={onUncover}>
            {cover.button}
          </Button>
        </div>
      )}
      {celebrates && <Confetti seats={seats} />}
    </div>
  );
}

function fall(piece: Element): Promise<Animation> {
  const end = `translate(${60 * Math.random() - 30}px,105cqh) rotate(${900 * Math.random()}deg)`;
  const timing = { duration: 1500 + 900 * Math.random(), delay: 700 * Math.random() };
  return piece.animate({ transform: end }, timing).finished;
}

/** Paper in the winners' colours falls over the board, and is gone. */
function Confetti({ seats }: { seats: Seat[] }) {
  const layer = useRef<HTMLDivElement>(null);
  const [hasFallen, setFallen] = useState(false);
  const colours = ["#ffd23f", "#fff", ...seats.filter(({ won }) => won).map((s) => s.colour)];
  useLayoutEffect(() => {
    void Promise.allSettled(Array.from(layer.current?.children ?? [], fall)).then(() =>
      setFallen(true),
    );
  }, []);
  if (hasFallen) return null;
  return (
    <div ref={layer} class="tw-confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, n) => (
        <i
          key={n}
          style={{ left: `${(100 * n) / CONFETTI}%`, background: colours[n % colours.length] }}
        />
      ))}
    </div>
  );
}
