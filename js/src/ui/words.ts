// The page's own text. A template is English, and is looked up in what Python has sent.
// The build lists every template that stands in a call of `t`, so write each one there.

import type { Speech } from "../protocol/hosts";

const CATEGORIES = ["zero", "one", "two", "few", "many", "other"];

let catalogue: Record<string, string> = {};
export let locale = "en";

export function speak({ code = "en", words = {} }: Partial<Speech>): void {
  [locale, catalogue] = [code === "pseudo" ? "en" : code, words];
}

export function numeral(value: number, places?: number, style?: "percent"): string {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return formatted(value, { ...digits, style });
}

const formats = new Map<string, Intl.NumberFormat>();

/** Each format is kept, since making one takes far longer than using it. */
export function formatted(value: number, options: Intl.NumberFormatOptions): string {
  const key = locale + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, format);
  return format.format(value).replace("-", "−");
}

/** The forms are in CLDR's order. English may leave out a plural in -s. */
function form(noun: string, value: string | number, language: string): string {
  const rules = new Intl.PluralRules(language);
  const used = CATEGORIES.filter((c) =>
    rules.resolvedOptions().pluralCategories.some((u) => u === c),
  );
  const forms = noun.split("/");
  return forms[used.indexOf(rules.select(Number(value)))] ?? forms[1] ?? `${noun}s`;
}

/** `{name}` is a field, `{n:game}` or `{n:die/dice}` a number with its noun, `{n:~a/b}` a noun. */
export function t(template: string, fields: Record<string, string | number> = {}): string {
  const text = catalogue[template] ?? template;
  return text.replace(/\{(\w+)(?::(~?)([^{}]+))?\}/g, (whole, name, bare, noun?: string) => {
    const value = fields[name];
    if (value === undefined) return whole;
    const words = typeof value === "number" ? numeral(value) : value;
    if (!noun) return words;
    return `${bare ? "" : `${words} `}${form(noun, value, text === template ? "en" : locale)}`;
  });
}
