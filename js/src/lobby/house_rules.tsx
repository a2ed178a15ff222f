// A game's options as fields, and its presets as buttons.

import type { Control, Entry, Preset } from "../protocol/lobby";
import { Button, Select } from "../ui/controls";
import { t } from "../ui/words";

export type Options = Preset["values"];
type Value = Control["value"];

/** What a control's field holds when it is given a value. A choice that it lacks is passed over. */
function fieldValue({ value: usual, choices }: Control, wanted: Value): Value {
  if (!choices) return typeof usual === "boolean" ? wanted === true : String(wanted ?? "");
  const find = (value: Value) => choices.find(([choice]) => choice === value);
  return (find(wanted) ?? find(usual) ?? choices[0])[0];
}

/** Every option of a game: these values, and the usual ones for the rest. */
export function optionsWith(entry: Entry, values: Options): Options {
  const pairs = entry.options.map((control) => {
    const { name, value } = control;
    return [name, fieldValue(control, name in values ? values[name] : value)];
  });
  return Object.fromEntries(pairs);
}

/** The options that differ from the usual rules. */
export function changedOptions(entry: Entry, options: Options): Options {
  const usual = optionsWith(entry, {});
  return Object.fromEntries(
    Object.entries(options).filter(([name, value]) => value !== usual[name]),
  );
}

function Field({
  control,
  value,
  onChange,
}: {
  control: Control;
  value: Value;
  onChange: (value: Value) => void;
}) {
  const { name, range, choices } = control;
  if (choices)
    return (
      <Select
        name={name}
        choices={choices.map(([, label], index) => [index, label])}
        value={choices.findIndex(([choice]) => choice === value)}
        onChange={(index) => onChange(choices[index][0])}
      />
    );
  if (typeof value === "boolean")
    return <input name={name} type="checkbox" checked={value} onChange={() => onChange(!value)} />;
  const kind = range
    ? ({ type: "number", min: range[0], max: range[1], step: range[2] } as const)
    : ({ type: "text" } as const);
  return (
    <input
      class="tw-field"
      name={name}
      {...kind}
      value={String(value)}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface Props {
  entry: Entry;
  options: Options;
  onChange: (options: Options) => void;
  onPreset: (options: Options) => void;
}

export function HouseRules({ entry, options, onChange, onPreset }: Props) {
  const presets = [...entry.presets, { title: t("Usual rules"), values: {} }];
  return (
    <fieldset>
      <legend>{t("House rules")}</legend>
      {entry.options.map((control) => (
        <label key={control.name} class="tw-rule">
          <span>{control.help}</span>
          <Field
            control={control}
            value={options[control.name]}
            onChange={(value) => onChange({ ...options, [control.name]: value })}
          />
        </label>
      ))}
      <div class="tw-toolbar">
        {presets.map(({ title, values }) => (
          <Button key={title} onClick={() => onPreset(optionsWith(entry, values))}>
            {title}
          </Button>
        ))}
      </div>
    </fieldset>
  );
}
