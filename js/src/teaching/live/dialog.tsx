import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/controls";
import { t } from "../../ui/words";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A sheet over the page. Escape closes it, and so does a press outside it. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="tw-paper" aria-label={title} closedby="any" onClose={onClose}>
      <div class="tw-root tw-lesson tw-titled">
        <h2>
          <bdi>{title}</bdi>
        </h2>
        <Button onClick={() => dialog.current?.close()}>{t("Close")}</Button>
      </div>
      {children}
    </dialog>
  );
}
