// The distribution of a sampler's statistic, the samples' intervals, and the figures of both.

import { useState } from "preact/hooks";
import type { IntervalsView, SamplerFrame, Summary } from "../../protocol/blocks";
import { classes } from "../../ui/controls";
import { formatted, numeral, t } from "../../ui/words";
import { Drawer } from "../parts";
import { Chart } from "../results/chart";
import { ScrollingTable } from "../results/figures";

type Props = { frame: SamplerFrame };

/** Four significant digits, but every digit of a whole part. */
export function figure(value: number): string {
  const digits = Math.max(4, Math.ceil(Math.log10(Math.abs(value) + 1)));
  const rounded = Math.round(value * 1e12) / 1e12 + 0; // a mean of 0 has floats' noise
  return formatted(rounded, { maximumSignificantDigits: digits });
}

/** How far along the axis a number is, as a percentage. */
function along({ axis: { ends } }: SamplerFrame, value: number): number {
  return Math.min(100, Math.max(0, (100 * (value - ends[0])) / (ends[1] - ends[0])));
}

export function Distribution({ frame }: Props) {
  const { named, columns, counts, count, exact, curve, value, intervals } = frame;
  const title = t("Each sample's {statistic}", { statistic: named });
  const series = [{ name: "", counts, trials: count, mean: null }];
  const truth = exact && { name: t("Exact"), shares: exact.shares, fractions: [], mean: null };
  const left = (number: number) => ({ left: `${along(frame, number)}%` });
  return (
    <div class="tw-distribution">
      <b>{title}</b>
      <Chart frame={{ title, columns, series, exact: truth }} students={[]} curve={curve}>
        <div class="tw-ticks">
          {frame.axis.ticks.map((tick) => (
            <span style={left(tick)}>{figure(tick)}</span>
          ))}
          {value !== null && <i class="tw-pointer" style={left(value)} />}
        </div>
        <div class="tw-legend">
          <Key look="tw-bar0" words={t("{n:sample}", { n: count })} />
          {count > 0 && <Key look="tw-pointer" words={t("The latest")} />}
          {exact && <Key look="tw-exact" words={t("Exact")} />}
          {curve.length > 0 && <Key look="tw-normal" words={t("Normal curve")} />}
        </div>
      </Chart>
      {frame.revealed && !exact && (
        <p class="tw-note">{t("There are too many possible samples to work this out exactly.")}</p>
      )}
      {frame.confidence && intervals && <Intervals frame={frame} {...intervals} />}
    </div>
  );
}

function Key({ look, words }: { look: string; words: string }) {
  return (
    <span>
      <i class={look} />
      {words}
    </span>
  );
}

function Intervals({ frame, latest, truth, is_told, words }: Props & IntervalsView) {
  if (truth === null) return null;
  const [low, high] = latest[0]?.slice(0, 2).map((end) => figure(Number(end))) ?? [];
  return (
    <div class="tw-intervals">
      <div class="tw-ladder">
        <span style={{ left: `${along(frame, truth)}%` }} />
        {latest.map(([from, to, isCaught], n) => (
          <i
            key={frame.count - n}
            class={classes("tw-interval", !isCaught && "tw-missed")}
            style={{
              marginLeft: `${along(frame, from)}%`,
              marginRight: `${100 - along(frame, to)}%`,
            }}
          />
        ))}
      </div>
      <div class="tw-legend">
        <Key
          look="tw-true"
          words={
            is_told ? t("The true value: {value}", { value: figure(truth) }) : t("The true value")
          }
        />
        <Key look="tw-interval" words={t("Caught it")} />
        <Key look="tw-interval tw-missed" words={t("Missed it")} />
      </div>
      <div class="tw-feedback" role="status">
        {words && <b>{words}</b>}
        {words && <div>{t("The latest interval is from {low} to {high}.", { low, high })}</div>}
      </div>
    </div>
  );
}

export function Summaries({ frame }: Props) {
  const { population, seen, exact } = frame;
  const [isOpen, setOpen] = useState(false);
  const summary = (name: string, figures?: Summary | null, look?: string) => {
    if (!figures) return null;
    const [low, high] = figures.middle.map(figure);
    const cells = [figure(figures.mean), figure(figures.sd), t("{low} to {high}", { low, high })];
    return <Line name={name} cells={cells} look={look} />;
  };
  const heads = [t("mean"), t("standard deviation"), t("the middle 95%")];
  const own = t("Each sample's {statistic}", { statistic: frame.named });
  return (
    <>
      {(population.summary || seen || exact) && (
        <ScrollingTable label={t("The figures")} heads={heads} class="tw-summaries">
          {summary(t("The population"), population.summary)}
          {summary(own, seen, "tw-total")}
          {summary(t("Exact"), exact?.summary, "tw-total tw-truth")}
        </ScrollingTable>
      )}
      <Drawer
        title={t("The charts as tables")}
        onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      >
        {isOpen && <Tables frame={frame} />}
      </Drawer>
    </>
  );
}

function Tables({ frame }: Props) {
  const { population, exact, columns, counts } = frame;
  const percents = (shares: number[]) => shares.map((share) => numeral(share, 1, "percent"));
  const own = t("Each sample's {statistic}", { statistic: frame.named });
  return (
    <>
      <ScrollingTable label={t("The population")} heads={population.columns}>
        <Line name={t("The population")} cells={percents(population.shares)} />
        <Line name={t("The latest")} cells={population.drawn.map((n) => numeral(n))} />
      </ScrollingTable>
      <ScrollingTable label={own} heads={columns}>
        <Line name={t("{n:sample}", { n: frame.count })} cells={counts.map((n) => numeral(n))} />
        {exact && <Line name={t("Exact")} cells={percents(exact.shares)} />}
        {frame.curve.length > 0 && <Line name={t("Normal curve")} cells={percents(frame.curve)} />}
      </ScrollingTable>
    </>
  );
}

function Line({ name, cells, look }: { name: string; cells: string[]; look?: string }) {
  return (
    <tr class={look}>
      <th scope="row">{name}</th>
      {cells.map((cell) => (
        <td>{cell}</td>
      ))}
    </tr>
  );
}
