// A link to a room, with its QR code.

import { button, h, setText } from "./dom";
import type { Room } from "./types";
import { t } from "./words";

export function invitation({ url, code, reach }: NonNullable<Room["link"]>): HTMLElement {
  const picture = h("div", "qr", { role: "img", "aria-label": t("The link as a QR code") });
  picture.innerHTML = code; // SVG that Python has drawn
  const address = h("a", "address", { href: url, target: "_blank", rel: "noreferrer" }, url);
  const copy = button(t("Copy the link"), () => {
    getSelection()?.selectAllChildren(address);
    // A page on plain HTTP has no `navigator.clipboard`.
    if (document.execCommand("copy")) setText(copy, t("Copied"));
  });
  return h("div", "invitation", {}, picture, address, h("span", "note", {}, reach), copy);
}
