// A population's chances, as bars that can be dragged, tapped or moved by the arrow keys.

import { useEffect, useState } from "preact/hooks";
import type { SamplerFrame } from "../../protocol/blocks";
import { flag } from "../../ui/controls";
import { numeral, t } from "../../ui/words";
import { Row } from "../parts";
import { ask, type BlockProps, RequestButton } from "../requests";
import { Labels } from "../results/chart";

const QUIET = 500; // milliseconds with no word from Python, after which its chances are shown

/** The shares once one is given this percentage, as Python will make them. */
function withChance(shares: number[], place: number, percent: number): number[] {
  const [share, rest] = [percent / 100, 1 - shares[place]];
  const part = (other: number) => (rest > 1e-12 ? other / rest : 1 / (shares.length - 1));
  return shares.map((other, n) => (n === place ? share : (1 - share) * part(other)));
}

export function Population({ frame: { population }, channel }: BlockProps<SamplerFrame>) {
  const { columns, movable, results, changed } = population;
  const [dragged, setDragged] = useState<number[] | null>(null);
  const [sent, setSent] = useState<number[] | null>(null);
  // Quick keys have several answers on the way, and an early one must not move the bar back.
  useEffect(() => {
    if (channel.waiting) return;
    const timer = setTimeout(() => setSent(null), QUIET);
    return () => clearTimeout(timer);
  }, [channel.waiting, population, sent]);
  const settled = sent ?? population.shares;
  const shares = dragged ?? settled;
  const top = Math.min(1, Math.max(movable ? 2.4 / columns.length : 0, 1.2 * Math.max(...settled)));
  const weigh = (place: number, percent: number) => {
    setSent(withChance(settled, place, percent));
    ask(channel, { type: "weigh", place, percent });
  };
  const pointing = (place: number) => {
    const at = (event: PointerEvent) => {
      const { bottom, height } = (event.currentTarget as Element).getBoundingClientRect();
      return Math.round(100 * Math.min(1, Math.max(0, (top * (bottom - event.clientY)) / height)));
    };
    const drag = (event: PointerEvent) => setDragged(withChance(settled, place, at(event)));
    return {
      onPointerDown(event: PointerEvent) {
        if (event.button) return;
        (event.currentTarget as Element).setPointerCapture(event.pointerId);
        drag(event);
      },
      onPointerMove: (event: PointerEvent) => dragged && drag(event),
      onPointerUp: (event: PointerEvent) => dragged && weigh(place, at(event)),
      onLostPointerCapture: () => setDragged(null),
    };
  };
  if (results === 0 && !changed) {
    return (
      <div class="tw-population">
        <b>{t("{n:result} to draw from", { n: results })}</b>
        <p>{t("Go back to the experiment, and get some. If it has a pool, they must be in it.")}</p>
      </div>
    );
  }
  return (
    <div class="tw-population">
      <Row>
        <b>
          {results === null ? t("The population") : t("{n:result} to draw from", { n: results })}
        </b>
        {changed ? (
          <RequestButton channel={channel} request={{ type: "renew" }}>
            {results === null ? t("Reset the chances") : t("Use the newest results")}
          </RequestButton>
        ) : (
          movable && <span class="tw-note">{t("Drag or tap a bar to change its chance.")}</span>
        )}
      </Row>
      <div class="tw-chances" data-movable={flag(movable)} data-dragged={flag(dragged)}>
        {columns.map((name, place) => (
          <div {...(movable && pointing(place))}>
            {movable && (
              <input
                type="range"
                aria-label={t("The chance of {outcome}", { outcome: name })}
                aria-valuetext={numeral(shares[place], 0, "percent")}
                value={Math.round(100 * shares[place])}
                onChange={({ currentTarget }) => weigh(place, currentTarget.valueAsNumber)}
              />
            )}
            <i style={{ height: `${Math.min(100, (100 * shares[place]) / (top || 1))}%` }}>
              <span>{numeral(shares[place], 0, "percent")}</span>
            </i>
          </div>
        ))}
      </div>
      <Labels columns={columns} />
      {population.places.length > 0 && <NumberLine places={population.places} />}
    </div>
  );
}

/** It leads each bar to its number's true place, so that a gap or a heap can be seen. */
function NumberLine({ places }: { places: number[] }) {
  const under = (column: number) => `${(100 * (column + 0.5)) / places.length}%`;
  const along = (place: number) => under(place * (places.length - 1));
  return (
    <svg width="100%" height="30" stroke="currentColor" fill="currentColor" aria-hidden="true">
      <line x1="0" x2="100%" y1="25" y2="25" />
      {places.map((place, n) => (
        <>
          <line x1={under(n)} x2={along(place)} y1="0" y2="25" opacity="0.35" />
          <circle cx={along(place)} cy="25" r="3" />
        </>
      ))}
    </svg>
  );
}
