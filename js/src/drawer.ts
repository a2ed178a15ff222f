// One panel at a time, beside the board or over it: the menu, the rules, the history or the scores.

import { bringIntoView, button, fill, h, setText } from "./dom";
import { t } from "./words";

export class Drawer {
  readonly node = h("div", "drawer", { hidden: true, role: "region" });
  /** The name of the panel that is open, if one is. */
  name = "";
  onChange = () => {};
  private readonly heading = h("strong");
  private readonly body = h("div", "panel", { tabindex: 0, role: "group" });
  private opener?: HTMLElement;

  constructor() {
    const close = button(t("Close"), () => this.close());
    fill(this.node, h("div", "heading", {}, this.heading, close), this.body);
  }

  /** The focus goes back to the `opener` afterwards. */
  open(name: string, title: string, content: HTMLElement, opener: HTMLElement): void {
    [this.name, this.opener] = [name, opener];
    this.node.dataset.panel = name;
    this.node.ariaLabel = this.body.ariaLabel = title;
    setText(this.heading, title);
    fill(this.body, content);
    this.node.hidden = false;
    this.onChange();
    this.body.scrollTop = 0;
    bringIntoView(this.node);
    this.body.focus({ preventScroll: true });
  }

  close(): void {
    if (!this.name) return;
    if (this.node.matches(":focus-within")) this.opener?.focus({ preventScroll: true });
    [this.name, this.node.hidden] = ["", true];
    fill(this.body);
    this.onChange();
  }
}
