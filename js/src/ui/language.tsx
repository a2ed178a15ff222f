// Which language a view is in. It starts from the browser's, and a choice is kept for every view.

import type { Language, Speech } from "../protocol/hosts";
import type { Model } from "../transport/model";
import { browserStore } from "../transport/store";
import { Select } from "./controls";
import { t } from "./words";

const KEY = "tabletop-widgets/language";

/** The viewer's languages, the likeliest first. */
export function wished(): string[] {
  const chosen = browserStore.read(KEY);
  return [chosen ?? "", ...navigator.languages].filter(Boolean).map((tag) => tag.split("-")[0]);
}

export const speechOf = (model: Model) => (model.get("_speech") ?? {}) as Partial<Speech>;

function ask(model: Model, code?: string): void {
  if (!code || code === speechOf(model).code) return;
  const request: Language = { type: "language", code };
  try {
    model.send({ ...request, revision: 0 });
  } catch {} // the kernel has gone, which the view reports at the next press
}

function choose(model: Model, code: string): void {
  browserStore.update(KEY, () => code);
  ask(model, code);
  dispatchEvent(new Event(KEY));
}

export function LanguagePicker({ model }: { model: Model }) {
  const { code = "en", names = {} } = speechOf(model);
  return (
    <Select
      class="tw-language"
      label={t("Language")}
      choices={Object.entries(names)}
      value={code}
      onChange={(chosen) => choose(model, chosen)}
    />
  );
}

/** Ask for the viewer's language, now and whenever they choose one. Returns a function that stops. */
export function followLanguage(model: Model): () => void {
  const follow = () => {
    const { fixed, names = {} } = speechOf(model);
    const likeliest = wished().find((code) => code in names);
    if (!fixed) ask(model, likeliest);
  };
  addEventListener(KEY, follow);
  follow();
  return () => removeEventListener(KEY, follow);
}
