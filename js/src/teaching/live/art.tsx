// The drawings on a class's pages, in the boards' colours.

import type { GivenReply, Lesson } from "../../protocol/live";
import { t } from "../../ui/words";

const [INK, BROWN, CREAM, GOLD] = ["#26222e", "#6b4226", "#fbf3dc", "#f5c344"];
const [PINK, BLUE, ORANGE] = ["#d1307a", "#2263b8", "#e8862a"];
const TRACK = "M-10 178C70 196 120 150 200 156S330 196 400 168 450 140 490 142";

/** It stands on (0, 0), and is 44 high. */
function Pawn({ colour, at }: { colour: string; at?: string }) {
  return (
    <g transform={at} fill={colour} stroke={INK} stroke-width="2.5" stroke-linejoin="round">
      <path d="M-14 0c0-9 7-10 9-26H5C7-10 14-9 14 0z" />
      <circle cy="-33" r="10" />
      <circle cx="-3" cy="-36" r="2.5" fill="#fff" stroke="none" opacity="0.8" />
    </g>
  );
}

export function Marker() {
  return (
    <svg class="tw-pawn" viewBox="-16 -46 32 48" aria-hidden="true">
      <Pawn colour={PINK} />
    </svg>
  );
}

export function Cover({ lesson }: { lesson: Lesson }) {
  return <img class="tw-lesson-picture" src={lesson.picture} alt="" />;
}

/** `pips` is a path of points. */
function Die({ pips, at }: { pips: string; at: string }) {
  return (
    <g transform={at}>
      <g class="tw-die" stroke={INK} stroke-linecap="round">
        <rect x="-25" y="-25" width="50" height="50" rx="10" fill="#fff" stroke-width="2.5" />
        <path d={pips} stroke-width="9" />
      </g>
    </g>
  );
}

/** Pawns on a race track: at its start, or once the class has ended, at its flag. */
export function Meadow({ phase }: { phase: Lesson["phase"] }) {
  const places =
    phase === "ended" ? ["322 184", "366 183", "410 168"] : ["40 187", "88 179", "136 167"];
  return (
    <svg class="tw-meadow" viewBox="0 0 480 210" data-phase={phase} aria-hidden="true">
      <path d="M0 0h480v210H0z" fill="#c8e6f7" />
      <circle cx="60" cy="44" r="22" fill={GOLD} />
      <path
        d="M104 52h46m-34-10h20M372 34h56m-40-10h22"
        stroke="#fff"
        stroke-width="18"
        stroke-linecap="round"
      />
      <path d="M0 118C90 70 170 120 270 104S420 66 480 92V210H0z" fill="#7dbd62" />
      <path d="M0 126C120 104 300 140 480 108V210H0z" fill="#9bd078" />
      <path d="M358 112V90" stroke={BROWN} stroke-width="7" />
      <path
        d="M346 86h0m24 0h0m-12-13h0"
        stroke="#2f8f55"
        stroke-width="30"
        stroke-linecap="round"
      />
      <path
        d="M347 88h0m22-3h0m-12-14h0"
        stroke="#cc2f3c"
        stroke-width="6"
        stroke-linecap="round"
      />
      <g fill="none">
        <path d={TRACK} stroke={BROWN} stroke-width="38" />
        <path d={TRACK} stroke={CREAM} stroke-width="33" />
        <path d={TRACK} stroke={GOLD} stroke-width="33" stroke-dasharray="0 122 48 118" />
        <path
          d={TRACK}
          stroke={BROWN}
          stroke-width="34"
          stroke-dasharray="2 46"
          stroke-dashoffset="-25"
        />
      </g>
      <path
        d="M450 152V84l-34 13 34 13"
        fill="#cc2f3c"
        stroke={INK}
        stroke-width="3"
        stroke-linejoin="round"
      />
      {[PINK, BLUE, ORANGE].map((colour, n) => (
        <Pawn colour={colour} at={`translate(${places[n]}) scale(1.15)`} />
      ))}
      <Die at="translate(216 82) rotate(-14)" pips="M-12-12h0M0 0h0M12 12h0" />
      <Die at="translate(280 70) rotate(12)" pips="M-12-12h0m24 0h0m0 24h0m-24 0h0" />
    </svg>
  );
}

export type Mark = GivenReply["mark"];

const SIGNS = {
  right: "M5 10.5l3.5 3.5L15 6.5",
  wrong: "M6 6l8 8m0-8l-8 8",
  tried: "M10 10h0",
  "": "",
};

export function markName(mark: Mark): string {
  return { right: t("right"), wrong: t("wrong"), tried: t("tried"), "": t("not yet") }[mark];
}

/** Each mark has a shape of its own, as well as a colour. */
export function Sign({ mark, label = markName(mark) }: { mark: Mark; label?: string }) {
  return (
    <svg class="tw-sign" viewBox="0 0 20 20" data-mark={mark} role="img" aria-label={label}>
      <path d={SIGNS[mark]} />
    </svg>
  );
}
