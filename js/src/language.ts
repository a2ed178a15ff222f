// Which language a view is in. It starts from the browser's, and a choice is kept for every view.

import { select } from "./dom";
import type { Model } from "./types";
import { type Speech, speak, t } from "./words";

const KEY = "tabletop-widgets/language";

type Render = (context: { model: Model; el: HTMLElement }) => () => void;

/** The viewer's languages, the likeliest first. */
export function wished(): string[] {
  let chosen: string | null = null;
  try {
    chosen = localStorage.getItem(KEY);
  } catch {} // storage is switched off
  return [chosen ?? "", ...navigator.languages].filter(Boolean).map((tag) => tag.split("-")[0]);
}

const speechOf = (model: Model) => (model.get("_speech") ?? {}) as Partial<Speech>;

function ask(model: Model, code?: string): void {
  try {
    if (code && code !== speechOf(model).code) model.send({ type: "language", code, revision: 0 });
  } catch {} // the kernel has gone, which the view reports at the next press
}

export function picker(model: Model): HTMLSelectElement {
  const { code = "en", names = {} } = speechOf(model);
  const node = select(t("Language"), Object.entries(names), (chosen) => {
    try {
      localStorage.setItem(KEY, chosen);
    } catch {}
    ask(model, chosen);
    dispatchEvent(new Event(KEY));
  });
  node.classList.add("tw-language");
  node.value = code;
  return node;
}

/** A widget's view is made afresh when its language changes. */
export function inAnyLanguage(render: Render): Render {
  return ({ model, el }) => {
    let stop = () => {};
    const show = () => {
      const hadFocus = el.contains(document.activeElement);
      stop();
      el.replaceChildren();
      speak(speechOf(model));
      el.lang = speechOf(model).code ?? "en";
      stop = render({ model, el });
      if (hadFocus) (el.firstElementChild as HTMLElement).focus();
    };
    const follow = () => {
      const { fixed, names = {} } = speechOf(model);
      if (!fixed)
        ask(
          model,
          wished().find((code) => code in names),
        );
    };
    model.on("change:_speech", show);
    addEventListener(KEY, follow);
    show();
    follow();
    return () => {
      model.off("change:_speech", show);
      removeEventListener(KEY, follow);
      stop();
    };
  };
}
