// A game's score sheet. A cell with a key is pressed as an item of the board is.

import type { PressableCell, Sheet } from "../protocol/scene";
import type { HintMarks } from "../protocol/table";
import { classes, flag } from "../ui/controls";
import type { Picking } from "./picking";
import { useReveal } from "./reveal";

interface Props {
  sheet: Sheet;
  picking: Picking;
  hint: HintMarks;
}

export function ScoreSheet({ sheet, picking, hint }: Props) {
  const { title, head, rows, bold } = sheet;
  const box = useReveal<HTMLDivElement>(
    "thead .tw-current",
    head.length > 4,
    JSON.stringify(sheet),
  );
  const live = picking.live();
  const current = (column: number) => classes(column === sheet.column && "tw-current");
  const button = ({ key, label, text }: PressableCell) => (
    <button
      key={key}
      class={classes("tw-cell", text === "0" && "tw-zero")}
      type="button"
      title={label}
      aria-label={label}
      data-key={key}
      data-live={flag(live.has(key))}
      data-hint={flag(hint.keys.includes(key))}
    >
      {text}
    </button>
  );
  return (
    <div ref={box} class="tw-sheet" tabIndex={0} role="group" aria-label={title}>
      <table>
        <thead>
          <tr>
            {head.map((name, column) => {
              const Tag = name ? "th" : "td";
              return (
                <Tag key={column} class={current(column)}>
                  <bdi>{name}</bdi>
                </Tag>
              );
            })}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row} class={classes(bold.includes(row) && "tw-total")}>
              {cells.map((cell, column) =>
                column === 0 && typeof cell === "string" ? (
                  <th key={column} class={current(column)} scope="row">
                    {cell}
                  </th>
                ) : (
                  <td key={column} class={current(column)}>
                    {typeof cell === "string" ? cell : button(cell)}
                  </td>
                ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
