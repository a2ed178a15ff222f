// Tallies in a table, each with a box that says whether it counts.

import type { TickedSeries } from "../../protocol/blocks";
import { Switch } from "../../ui/controls";
import { useStateUntil } from "../../ui/hooks";
import { numeral, t } from "../../ui/words";
import { ScrollingTable } from "../results/figures";

type OnTick = (place: number, ticked: boolean) => void;

interface Props {
  label: string;
  columns: string[];
  rows: TickedSeries[];
  onTick: OnTick;
}

export function Checklist({ label, columns, rows, onTick }: Props) {
  return (
    <ScrollingTable class="tw-checklist" label={label} heads={[t("trials"), ...columns]}>
      {rows.map((row) => (
        <TickedRow key={row.place} row={row} onTick={onTick} />
      ))}
    </ScrollingTable>
  );
}

function TickedRow({ row, onTick }: { row: TickedSeries; onTick: OnTick }) {
  const [isTicked, setTicked] = useStateUntil(row.ticked, [row]); // until the next frame
  const tick = (ticked: boolean) => {
    setTicked(ticked);
    onTick(row.place, ticked);
  };
  return (
    <tr>
      <th scope="row">
        <Switch checked={isTicked} onChange={tick}>
          <bdi>{row.name}</bdi>
        </Switch>
      </th>
      <td class="tw-sum">{numeral(row.trials)}</td>
      {row.counts.map((count) => (
        <td>{numeral(count)}</td>
      ))}
    </tr>
  );
}
