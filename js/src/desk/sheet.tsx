import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../ui/controls";
import { t } from "../ui/words";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A dialog that covers the page, which stays connected behind it. */
export function Sheet({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="tw-home-sheet" aria-label={title} onClose={onClose}>
      <header>
        <b class="tw-title">{title}</b>
        <Button onClick={() => dialog.current?.close()}>{t("Close")}</Button>
      </header>
      {children}
    </dialog>
  );
}
