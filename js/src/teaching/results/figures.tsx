// The table of figures under a chart.

import type { ComponentChildren } from "preact";
import type { ExactSeries, ResultsFrame, Series } from "../../protocol/blocks";
import { Button, classes } from "../../ui/controls";
import { numeral, t } from "../../ui/words";
import { isShown, longestWord, sharesOf } from "./chart";

const percent = (share: number) => numeral(share, share > 0 && share < 0.001 ? 2 : 1, "percent");

interface TableProps {
  label: string;
  class?: string;
  heads: string[];
  children: ComponentChildren;
}

/** A table that scrolls, by the keyboard too. The first cell of each row is its name. */
export function ScrollingTable({ label, class: name, heads, children }: TableProps) {
  return (
    <div class={classes("tw-figures", name)} tabIndex={0} role="group" aria-label={label}>
      <table>
        <thead>
          <tr>
            <td />
            {heads.map((head) => (
              <th scope="col" class={classes(longestWord(head) > 5 && "tw-wordy")}>
                <span>{head}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

interface Props {
  frame: ResultsFrame;
  students: Series[];
  onRemove?: (name: string) => void;
}

export function Figures({ frame: { columns, series, exact, binned }, students, onRemove }: Props) {
  const hasMean = [...series, exact].some((each) => typeof each?.mean === "number");
  // The mean and the trials come first, since a narrow screen shows only the first columns.
  const heads = [...(hasMean ? [t("mean") + (binned ? " ≈" : "")] : []), t("trials"), ...columns];
  return (
    <ScrollingTable label={t("The figures")} heads={heads}>
      {series.filter(isShown).map((each) => (
        <FiguresRow class="tw-total" series={each} hasMean={hasMean} />
      ))}
      {exact && <FiguresRow class="tw-total tw-truth" series={exact} hasMean={hasMean} />}
      {students.map((each) => (
        <FiguresRow key={each.name} series={each} hasMean={hasMean} onRemove={onRemove} />
      ))}
    </ScrollingTable>
  );
}

interface RowProps extends Pick<Props, "onRemove"> {
  class?: string;
  series: Series | ExactSeries;
  hasMean: boolean;
}

function FiguresRow({ class: look, series, hasMean, onRemove }: RowProps) {
  const { name, mean } = series;
  // The next student's row moves up, under the second click of a double click.
  const remove = (event: MouseEvent) => event.detail > 1 || onRemove?.(name);
  return (
    <tr class={look}>
      <th scope="row">
        {onRemove && (
          <Button aria-label={t("Remove {name}", { name })} onClick={remove}>
            ×
          </Button>
        )}
        <bdi>{name}</bdi>
      </th>
      {hasMean && <td class="tw-sum">{mean !== null && numeral(mean, 2)}</td>}
      <td class="tw-sum">{"trials" in series && numeral(series.trials)}</td>
      {cellsOf(series).map(([figure, share]) => (
        <td>
          {figure}
          {share && <small>{share}</small>}
        </td>
      ))}
    </tr>
  );
}

/** Each outcome's figure, and the percentage that goes under it. */
function cellsOf(series: Series | ExactSeries): [figure: string, share?: string][] {
  if ("counts" in series)
    return sharesOf(series).map((share, n) => [
      numeral(series.counts[n]),
      series.trials ? percent(share) : "–",
    ]);
  const { shares, fractions } = series;
  return shares.map((share, n) =>
    fractions.length ? [fractions[n], percent(share)] : [percent(share)],
  );
}
