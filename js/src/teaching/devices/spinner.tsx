// A spinner: a face that Python draws, and an arrow that turns.

import { useMemo, useRef } from "preact/hooks";

interface Props {
  face: string;
  /** Where the arrow stops, in degrees from the top. */
  angle: number;
  /** A new one spins it again. */
  turn: unknown;
}

export function Spinner({ face, angle, turn }: Props) {
  const laps = useRef(-2);
  useMemo(() => (laps.current += 2), [turn]);
  return (
    <div class="tw-stand">
      <div dangerouslySetInnerHTML={{ __html: face }} />
      <svg
        class="tw-arrow"
        aria-hidden="true"
        viewBox="-75 -75 150 150"
        style={{ rotate: `${360 * laps.current + angle}deg` }}
      >
        <path d="M0-31 8-15H3V12H-3V-15H-8Z" />
        <circle r="6" />
      </svg>
    </div>
  );
}
