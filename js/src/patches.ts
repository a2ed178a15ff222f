// Applies a patch from `session/patches.py`, which gives the format.
// What has not changed stays the same object, so that drawing can skip it.

type Fields = Record<string, unknown>;
type Part = [start: number, count: number] | [item: unknown] | Fields;

export function patched(old: unknown, change: unknown): unknown {
  if (Array.isArray(change)) return change[0];
  const { "#": parts, "@": _, ...fields } = change as Fields;
  if (parts) return (parts as Part[]).flatMap((part) => itemsOf(old as unknown[], part));
  const fresh = { ...(old as Fields) };
  for (const [name, value] of Object.entries(fields)) {
    if (Array.isArray(value) && !value.length) delete fresh[name];
    else fresh[name] = patched(fresh[name], value);
  }
  return fresh;
}

function itemsOf(old: unknown[], part: Part): unknown[] {
  if (!Array.isArray(part)) return [patched(old[part["@"] as number], part)];
  return part.length === 2 ? old.slice(part[0], part[0] + part[1]) : part;
}
