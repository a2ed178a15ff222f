// The pieces of a card, which the blocks and the class's page share.

import type { ComponentProps } from "preact";
import type { Model } from "../transport/model";
import { classes } from "../ui/controls";
import { LanguagePicker } from "../ui/language";

export function Row({ class: name, ...rest }: ComponentProps<"div"> & { class?: string }) {
  return <div class={classes("tw-row", name)} {...rest} />;
}

/** A lesson's own page has one list of languages, at its top. In a notebook each card has one. */
export function Heading({ model, title }: { model: Model; title: string }) {
  return (
    <div class="tw-titled">
      <b class="tw-title">{title}</b>
      {!model.get("_socket") && <LanguagePicker model={model} />}
    </div>
  );
}

export function Drawer({
  title,
  children,
  ...rest
}: ComponentProps<"details"> & { title: string }) {
  return (
    <details class="tw-details" {...rest}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

export function Meter({ share }: { share: number }) {
  return (
    <span class="tw-meter">
      <i style={{ width: `${100 * share}%` }} />
    </span>
  );
}

/**
 * The props that put a text in an element: as it is, or as HTML if `maths` has it typeset.
 * Python has escaped all of the text that it typesets.
 */
export function typeset(text: string, maths: Record<string, string>) {
  if (Object.hasOwn(maths, text)) return { dangerouslySetInnerHTML: { __html: maths[text] } };
  return { children: text };
}
