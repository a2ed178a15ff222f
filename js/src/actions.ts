// The row under the board: the buttons that finish a move, and pickers for numbers.

import { button, fill, h, Keyed, select, setText } from "./dom";
import type { Frame, Offer, Picker } from "./types";
import { t } from "./words";

const MAX_BUTTONS = 12;

const wording = ({ label, move }: Offer) => label || move[0].toUpperCase() + move.slice(1);

export class Actions {
  readonly node = h("div", "actions");
  private readonly nodes = new Keyed<HTMLElement>();

  constructor(
    private readonly play: (move: string) => void,
    private readonly refuse: (why: string) => void,
  ) {}

  draw(frame: Frame, ready: Offer[], ...more: (HTMLElement | false | undefined)[]): void {
    const { nodes } = this;
    const choices =
      ready.length > MAX_BUTTONS
        ? [nodes.get(JSON.stringify(ready), () => this.menu(ready))]
        : ready.map((offer) =>
            nodes.get(`${offer.move}\n${offer.label}`, () => this.button(offer)),
          );
    const pickers = frame.pickers.map((p) => nodes.get(JSON.stringify(p), () => this.picker(p)));
    const typed = frame.typed && nodes.get("typed", () => this.typed());
    fill(this.node, typed, ...choices, ...pickers, ...more);
    nodes.sweep();
  }

  private button(offer: Offer): HTMLElement {
    const { move, quiet } = offer;
    const node = button(wording(offer), () => this.play(move), quiet ? "" : "primary");
    node.dataset.move = move;
    return node;
  }

  private menu(offers: Offer[]): HTMLElement {
    const list = select(
      t("Your move"),
      offers.map((offer) => [offer.move, wording(offer)]),
      () => {},
    );
    return h(
      "span",
      "picker choice",
      {},
      list,
      button(t("Play"), () => this.play(list.value), "primary"),
    );
  }

  private typed(): HTMLElement {
    const label = t("What your real dice or cards show");
    const input = h("input", "field", { "aria-label": label, placeholder: label, size: 30 });
    const form = h("form", "picker", {}, input, h("button", "button primary", {}, t("Enter")));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.play(input.value);
      input.select();
    };
    return form;
  }

  private picker({ label, verb, low, high, step, start }: Picker): HTMLElement {
    const name = label.replace("{}", "").trim();
    const limits = { min: low, max: high, step, value: start };
    const slider = h("input", "slider", { type: "range", ...limits, "aria-label": name });
    const typed = h("input", "field amount", {
      type: "number",
      inputmode: "numeric",
      ...limits,
      "aria-label": t("{action}: type a number", { action: name }),
    });
    const go = button("", () => send(), "primary");
    const show = () => setText(go, label.replace("{}", typed.value || "…"));
    const send = () => {
      if (typed.value && typed.validity.valid) this.play(`${verb} ${typed.valueAsNumber}`.trim());
      else if (step === 1)
        this.refuse(t("Give a whole number from {low} to {high}.", { low, high }));
      else this.refuse(t("Give {low} to {high}, in steps of {step}.", { low, high, step }));
    };
    const nudge = (by: number) => {
      slider.valueAsNumber += by;
      typed.value = slider.value;
      show();
    };
    const [less, more] = [button("−", () => nudge(-step)), button("+", () => nudge(step))];
    less.ariaLabel = t("Less");
    more.ariaLabel = t("More");
    slider.oninput = () => nudge(0);
    typed.onfocus = () => typed.select();
    typed.oninput = () => {
      if (typed.value) slider.value = typed.value;
      show();
    };
    slider.onkeydown = typed.onkeydown = (event) =>
      event.key === "Enter" && !event.repeat ? go.click() : undefined;
    show();
    const parts = low < high ? [less, slider, more, typed, go] : [go];
    return h("span", "picker", { "data-verb": verb }, ...parts);
  }
}
