// Buttons and fields. Every class has our prefix, since a widget's CSS is global.

import type { ComponentChildren, ComponentProps } from "preact";

export const classes = (...names: (string | false | undefined)[]) =>
  names.filter(Boolean).join(" ") || undefined;

/** The value of a `data-` attribute that is there or not. Preact would write "false". */
export const flag = (isSet: unknown) => (isSet ? "" : undefined);

type ButtonProps = ComponentProps<"button"> & { class?: string; primary?: boolean };

export function Button({ primary, class: name, ...rest }: ButtonProps) {
  return (
    <button type="button" class={classes("tw-button", primary && "tw-primary", name)} {...rest} />
  );
}

/** A line drawing, 20 by 20. */
export function Icon({ path }: { path: string }) {
  return (
    <svg viewBox="0 0 20 20" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

/** A button that shows an icon in place of its label. */
export function IconButton({
  label,
  path,
  ...rest
}: ButtonProps & { label: string; path: string }) {
  return (
    <Button class="tw-icon" title={label} aria-label={label} {...rest}>
      <Icon path={path} />
    </Button>
  );
}

interface SelectProps<T> {
  /** It needs none inside a `<label>`. */
  label?: string;
  choices: [value: T, text: string][];
  value: T;
  onChange: (value: T) => void;
  class?: string;
  name?: string;
}

export function Select<T extends string | number>(props: SelectProps<T>) {
  const { label, choices, value, onChange, class: name, ...rest } = props;
  return (
    <select
      class={classes("tw-field", name)}
      aria-label={label}
      value={String(value)}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex][0])}
      {...rest}
    >
      {choices.map(([each, text]) => (
        <option key={each} value={String(each)}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface SwitchProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Switch({ checked, onChange, children }: SwitchProps) {
  return (
    <label class="tw-switch">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}
