// Saving and opening files through the browser.

import type { Download } from "../protocol/session";

export function download({ name, text, base64 }: Download): void {
  const content = text ?? Uint8Array.from(atob(base64 ?? ""), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Open the browser's file dialog. The promise stays pending if that is cancelled. */
export function chooseFiles(multiple: boolean): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple });
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}
