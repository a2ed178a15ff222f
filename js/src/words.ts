// The page's own text. A template is English, and is looked up in what Python has sent.
// The build lists every template that stands in a call of `t`, so write each one there.

let catalogue: Record<string, string> = {};

export function speak(words: unknown): void {
  catalogue = (words ?? {}) as Record<string, string>;
}

/** `{name}` is a field, and `{n:game}` or `{n:die/dice}` a number with its noun. */
export function t(template: string, fields: Record<string, string | number> = {}): string {
  const text = catalogue[template] ?? template;
  return text.replace(/\{(\w+)(?::([^{}]+))?\}/g, (whole, name: string, noun?: string) => {
    const value = fields[name];
    if (value === undefined) return whole;
    const words = typeof value === "number" ? value.toLocaleString("en") : value;
    if (!noun) return words;
    const [one, many = `${one}s`] = noun.split("/");
    return `${words} ${value === 1 ? one : many}`;
  });
}
