// An experiment: buttons that run it, its tally, and the student's result code.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ExperimentFrame, Mystery, Real } from "../protocol/blocks";
import { Button, flag } from "../ui/controls";
import { useStateUntil } from "../ui/hooks";
import { Notice } from "../ui/notice";
import { t } from "../ui/words";
import { Device, GaltonBoard } from "./devices/device";
import { useFlights } from "./devices/flights";
import { RequestEntry, TextBox } from "./forms";
import { rememberStudent, student } from "./keeper";
import { MyWork } from "./my_work";
import { Drawer, Heading, Row } from "./parts";
import { ask, type BlockProps, isLive, RequestButton, scopeOf } from "./requests";
import { Chart } from "./results/chart";
import { Figures } from "./results/figures";
import { LongRun } from "./results/long_run";
import { RevealButton } from "./results/results";

type Props = BlockProps<ExperimentFrame>;

export function Experiment(props: Props) {
  const { frame, channel } = props;
  const isTeachers = scopeOf(channel) === null;
  return (
    <div class="tw-card">
      <Heading model={channel.model} title={frame.title} />
      <RunButtons {...props} />
      <Notice channel={channel} />
      <Trials {...props} />
      {!frame.mystery && <RealDice {...props} />}
      <ResultCode {...props} />
      {frame.mystery && <Verdict frame={frame.mystery} channel={channel} />}
      {(!frame.mystery || isTeachers) && (
        <Row>
          <RevealButton {...props} />
        </Row>
      )}
      <Drawer title={t("Bring back, download or clear your work")}>
        <RequestEntry
          label={t("Paste a result code of yours")}
          action={t("Bring back")}
          channel={channel}
          request={(text) => ({ type: "code", text })}
        />
        <Row>
          <RequestButton channel={channel} request={{ type: "again" }}>
            {t("Start again")}
          </RequestButton>
          <RequestButton channel={channel} request={{ type: "csv" }}>
            {t("Download this tally")}
          </RequestButton>
          <MyWork channel={channel} />
        </Row>
      </Drawer>
    </div>
  );
}

export function RunButtons({ frame, channel }: Props) {
  const run = (count: number, label: string) => (
    <Button primary onClick={() => ask(channel, { type: "run", count, student: student() })}>
      {label}
    </Button>
  );
  return (
    <Row>
      {run(1, t("Once"))}
      {run(10, t("10 times"))}
      {run(1000, t("1,000 times"))}
      <RequestButton channel={channel} request={{ type: "undo" }} disabled={!frame.undo}>
        {t("Undo")}
      </RequestButton>
    </Row>
  );
}

/** The device, what it gave, and the charts that grow as its results land. */
export function Trials({ frame, channel }: Props) {
  const { device, last } = frame;
  const stage = useRef<HTMLDivElement>(null);
  const { shown, turn } = useFlights(frame, stage);
  const isGalton = device.kind === "galton";
  return (
    <>
      <div ref={stage} class="tw-apparatus" data-thrown={flag(turn && last.stream)}>
        {!isGalton && <Device device={device} turn={turn} />}
        <div class="tw-last" role="status">
          {last.words ?? t("Press a button to run it.")}
        </div>
        {isGalton && <GaltonBoard rows={device.size} />}
        <Chart frame={{ ...frame, series: [shown] }} students={[]} />
      </div>
      {Boolean(last.story?.length) && <div class="tw-note">{last.story?.join(" ")}</div>}
      {useMemo(
        () => (
          <Figures frame={frame} students={[]} />
        ),
        [frame],
      )}
      <LongRun frame={frame} channel={channel} trials={shown.trials} />
    </>
  );
}

function RealDice({ frame: { columns, values, grouped, example }, channel }: Props) {
  const request = (text: string): Real => ({ type: "real", text, student: student() });
  const label = grouped
    ? t("Type each result")
    : t("Press each result, or type a list, such as “{example}”", { example });
  return (
    <Drawer title={t("Use real dice or cards")}>
      <Row>
        {values.map((text, n) => (
          <Button key={text} onClick={() => ask(channel, request(text))}>
            {columns[n]}
          </Button>
        ))}
      </Row>
      <RequestEntry label={label} action={t("Add")} channel={channel} request={request} />
    </Drawer>
  );
}

function ResultCode({ frame, channel }: Props) {
  const [isCopied, setCopied] = useStateUntil(false, [frame.code]);
  const code = useRef<HTMLElement>(null);
  // It needs no Python, so it works after the server has stopped.
  const copy = async () => {
    getSelection()?.selectAllChildren(code.current as Node);
    try {
      await navigator.clipboard.writeText(frame.code);
    } catch {
      // A classroom's own server has no HTTPS, and so no clipboard.
      if (!document.execCommand("copy")) return channel.say(t("Your code is selected: copy it."));
    }
    setCopied(true);
  };
  return (
    <div class="tw-result">
      <Row class="tw-entry">
        {!isLive(channel) && <StudentName frame={frame} channel={channel} />}
        <Button primary={!isLive(channel)} disabled={!frame.code} onClick={copy}>
          {isCopied ? t("Copied") : t("Copy my code")}
        </Button>
      </Row>
      <code ref={code} class="tw-code">
        {frame.code}
      </code>
    </div>
  );
}

/** The name in a result code. A live class needs none, since the student has joined with one. */
function StudentName({ frame, channel }: Props) {
  const [typed, setTyped] = useState<string | null>(null); // frames lag behind the keys
  const before = useRef<ExperimentFrame | undefined>(undefined);
  useLayoutEffect(() => {
    rememberStudent(frame, before.current);
    before.current = frame;
  }, [frame]);
  const rename = (name: string) => {
    setTyped(name);
    ask(channel, { type: "name", name });
  };
  return (
    <label>
      <span>{t("Your name or alias, if you like")}</span>
      <TextBox
        value={typed ?? frame.name}
        placeholder={frame.alias}
        maxLength={60}
        onChange={rename}
        onBlur={() => setTyped(null)}
      />
    </label>
  );
}

function Verdict({ frame: { choices, given, words }, channel }: BlockProps<Mystery>) {
  return (
    <Drawer title={t("Give your verdict")}>
      <Row>
        {choices.map(({ value, label }) => (
          <RequestButton
            key={value}
            channel={channel}
            request={{ type: "verdict", text: value }}
            disabled={Boolean(given) && value !== given}
            aria-pressed={value === given}
          >
            {label}
          </RequestButton>
        ))}
      </Row>
      <div class="tw-feedback" role="status">
        {words}
      </div>
    </Drawer>
  );
}
