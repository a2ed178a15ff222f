// A sampler: its population, its latest sample, and the distribution of a statistic.

import type { Request, SamplerFrame } from "../../protocol/blocks";
import { Select, Switch } from "../../ui/controls";
import { useStateUntil } from "../../ui/hooks";
import { Notice } from "../../ui/notice";
import { numeral, t } from "../../ui/words";
import { Device } from "../devices/device";
import { Heading, Row } from "../parts";
import { ask, type BlockProps, RequestButton } from "../requests";
import { Distribution, figure, Summaries } from "./distribution";
import { Population } from "./population";

type Props = BlockProps<SamplerFrame>;

const SIZES = [1, 2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50, 100, 200, 400, 1000];
const LEVELS = [0.5, 0.8, 0.9, 0.95, 0.99];

export function Sampler(props: Props) {
  const { frame, channel } = props;
  const draw = (count: number) => (
    <RequestButton primary channel={channel} request={{ type: "run", count }}>
      {t("{n:sample}", { n: count })}
    </RequestButton>
  );
  return (
    <div class="tw-card tw-sampler">
      <Heading model={channel.model} title={frame.title} />
      <div class="tw-sampling">
        <Population {...props} />
        <Settings {...props} />
      </div>
      <Row class="tw-draw">
        {[1, 10, 1000].map(draw)}
        <RequestButton channel={channel} request={{ type: "again" }} disabled={!frame.count}>
          {t("Start again")}
        </RequestButton>
      </Row>
      <Notice channel={channel} />
      <LatestSample {...props} />
      {frame.population.results !== 0 && <Distribution frame={frame} />}
      <Options {...props} />
      <Summaries frame={frame} />
    </div>
  );
}

function Settings({ frame, channel }: Props) {
  const { statistic, of } = frame;
  const measure = (change: object) => ask(channel, { type: "measure", statistic, of, ...change });
  return (
    <div class="tw-design">
      <Size frame={frame} channel={channel} />
      <label>
        <span>{t("Statistic")}</span>
        <Select
          name={t("Statistic")}
          choices={frame.statistics}
          value={statistic}
          onChange={(name) => measure({ statistic: name })}
        />
      </label>
      {frame.outcomes.length > 0 && (
        <label>
          <span>{t("Outcome to count")}</span>
          <Select
            name={t("Outcome to count")}
            choices={frame.outcomes}
            value={of}
            onChange={(name) => measure({ of: name })}
          />
        </label>
      )}
    </div>
  );
}

/** A box for any size, and a slider for the usual ones. */
function Size({ frame, channel }: Props) {
  const [text, setText] = useStateUntil(String(frame.size), [frame.size, channel.answers]);
  const resize = (size: number) => ask(channel, { type: "size", size });
  const typed = (value: string) => resize(/^\d{1,9}$/.test(value) ? Number(value) : 0);
  return (
    <div class="tw-size">
      <label>
        <span>{t("Sample size")}</span>
        <input
          class="tw-field"
          type="number"
          min={1}
          max={frame.largest}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onChange={({ currentTarget }) => typed(currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && typed(currentTarget.value)}
        />
      </label>
      <input
        type="range"
        aria-label={t("Usual sample sizes")}
        aria-valuetext={text}
        max={SIZES.length - 1}
        value={SIZES.filter((size) => size < Number(text)).length}
        onInput={({ currentTarget }) => setText(String(SIZES[currentTarget.valueAsNumber]))}
        onChange={({ currentTarget }) => resize(SIZES[currentTarget.valueAsNumber])}
      />
    </div>
  );
}

function LatestSample({ frame: { device, value, named, count } }: Props) {
  return (
    <div class="tw-sample">
      <Device device={device} turn={count} />
      <div class="tw-last" role="status">
        {value === null
          ? t("Press a button to draw a sample.")
          : t("Sample {n}: the {statistic} is {value}", {
              n: count,
              statistic: named,
              value: figure(value),
            })}
      </div>
    </div>
  );
}

type ToggleProps = Pick<Props, "channel"> & {
  label: string;
  isOn: boolean;
  request: (isOn: boolean) => Request;
};

/** It shows a tick at once, since Python may be busy with a thousand samples. */
function Toggle({ channel, label, isOn, request }: ToggleProps) {
  const [isTicked, setTicked] = useStateUntil(isOn, [isOn, channel.answers]);
  const change = (now: boolean) => {
    setTicked(now);
    ask(channel, request(now));
  };
  return (
    <Switch checked={isTicked} onChange={change}>
      {label}
    </Switch>
  );
}

function Options({ frame, channel }: Props) {
  const { confidence, zoomed, revealed } = frame;
  const toggle = (label: string, isOn: boolean, request: (isOn: boolean) => Request) => (
    <Toggle key={label} {...{ channel, label, isOn, request }} />
  );
  const levels = [...new Set([...LEVELS, confidence ?? 0.95])].sort();
  const percent = (level: number) =>
    numeral(level, Math.round(1000 * level) % 10 ? 1 : 0, "percent");
  return (
    <Row class="tw-options">
      {!frame.locked && toggle(t("Exact"), revealed, (shown) => ({ type: "reveal", shown }))}
      {toggle(t("Normal curve"), frame.wants_curve, (curve) => ({ type: "look", curve }))}
      {zoomed !== null && toggle(t("Zoom in"), zoomed, (now) => ({ type: "look", zoomed: now }))}
      {frame.intervals &&
        toggle(t("Intervals"), Boolean(confidence), (isOn) => ({
          type: "confidence",
          level: isOn ? 0.95 : null,
        }))}
      {frame.intervals && confidence && (
        <Select
          label={t("Confidence level")}
          choices={levels.map((level): [number, string] => [level, percent(level)])}
          value={confidence}
          onChange={(level) => ask(channel, { type: "confidence", level })}
        />
      )}
    </Row>
  );
}
