// Controls that the classroom widgets share.

import { button, fill, h, setText } from "../dom";
import { picker } from "../language";
import type { Link } from "../link";
import { t } from "../words";
import { forgetStudent } from "./keeper";
import type { Maths, Results } from "./types";

export function tell(link: Link, type: string, fields: object = {}): void {
  link.say("");
  link.send(type, fields);
}

export function row(...children: (HTMLElement | false)[]): HTMLElement {
  return h("div", "row", {}, ...children);
}

/** A lesson's own page has one list of languages, at its top. */
export function heading({ model }: Link, title: string): HTMLElement {
  return h("div", "titled", {}, h("b", "title", {}, title), !model.get("_socket") && picker(model));
}

export function drawer(title: string, ...children: HTMLElement[]): HTMLElement {
  return h("details", "details", {}, h("summary", "", {}, title), ...children);
}

export function textBox(attributes: Record<string, string | number> = {}): HTMLInputElement {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return h("input", "field", { type: "text", ...plain, ...attributes });
}

/** A labelled box and its button, which Enter presses too. */
export function entry(label: string, input: HTMLElement, go: string, action: () => void) {
  const caption = h("label", "", {}, h("span", "", {}, label), input);
  const form = h("form", "row entry", {}, caption, h("button", "button primary", {}, go));
  form.onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return form;
}

/** A button that asks before it acts. */
export function careful(label: string, words: string, action: () => void): HTMLElement {
  const node = row();
  const answer = (yes: boolean) => () => {
    fill(node, ask);
    ask.focus();
    if (yes) action();
  };
  const no = button(t("No"), answer(false));
  const ask = button(label, () => {
    fill(node, h("span", "", {}, words), button(t("Yes"), answer(true)), no);
    no.focus();
  });
  fill(node, ask);
  return node;
}

/** For all of a lesson's tallies and answers. */
export function myWork(link: Link): HTMLElement[] {
  const words = t("Clear your own tallies and answers in this lesson?");
  const clear = () => {
    forgetStudent();
    tell(link, "clear");
  };
  return [
    button(t("Download my work"), () => tell(link, "download")),
    careful(t("Clear my work"), words, clear),
  ];
}

export function revealButton(link: Link) {
  let shown = false;
  const node = button("", () => tell(link, "reveal", { shown: !shown }));
  const show = ({ exact, estimated, locked }: Results) => {
    node.hidden = locked;
    shown = Boolean(exact);
    const [hide, reveal] = estimated
      ? [t("Hide the estimate"), t("Show an estimate")]
      : [t("Hide the exact answer"), t("Show the exact answer")];
    node.textContent = shown ? hide : reveal;
  };
  return { node, show };
}

/** Python has escaped all of the text that it typesets. */
export function typeset<T extends HTMLElement>(node: T, text: string, maths: Maths): T {
  if (Object.hasOwn(maths, text)) node.innerHTML = maths[text];
  else setText(node, text);
  return node;
}

/** In a live class the name is the one that the student joined with. */
export function isLive(link: Link): boolean {
  return link.model.get("_scope") !== undefined;
}
