// What a trial is done with. Python draws each piece, and has escaped any text on it.

import type { DeviceView } from "../../protocol/blocks";
import { Spinner } from "./spinner";

/** The pieces are thrown again for each new `turn`, even if they are the same. */
export function Device({ device, turn }: { device: DeviceView; turn: number }) {
  const { kind, stand, pieces, more, angle } = device;
  return (
    <div class="tw-device" data-device={kind} aria-hidden="true">
      {kind === "spinner" ? (
        <Spinner face={stand} angle={angle} turn={turn} />
      ) : (
        stand && (
          <div key={`stand${turn}`} class="tw-stand" dangerouslySetInnerHTML={{ __html: stand }} />
        )
      )}
      <div key={turn} class="tw-pieces" style={{ "--count": pieces.length }}>
        {pieces.map((svg, n) => (
          <span style={{ "--place": n }} dangerouslySetInnerHTML={{ __html: svg }} />
        ))}
        {more > 0 && <b>+{more}</b>}
      </div>
    </div>
  );
}

/** Its pegs stand over the chart, so that each ball drops into its own column. */
export function GaltonBoard({ rows }: { rows: number }) {
  const upTo = (count: number) => Array.from({ length: count }, (_, n) => n);
  return (
    <div class="tw-galton" style={{ "--rows": rows }} aria-hidden="true">
      {upTo(rows).map((row) => (
        <div>
          {upTo(row + 1).map(() => (
            <i />
          ))}
        </div>
      ))}
    </div>
  );
}
