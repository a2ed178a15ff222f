// The row under the board: the buttons that finish a move, and pickers for numbers.

import { button, fill, h, Keyed, select, setText } from "./dom";
import type { Frame, Offer, Picker } from "./types";
import { t } from "./words";

const MAX_BUTTONS = 12;

const wording = ({ label, move }: Offer) => label || move[0].toUpperCase() + move.slice(1);

export class Actions {
  readonly node = h("div", "actions");
  private readonly nodes = new Keyed<HTMLElement>();

  constructor(private readonly play: (move: string) => void) {}

  draw(frame: Frame, ready: Offer[], ...more: (HTMLElement | false)[]): void {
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
      "picker menu",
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
    const slider = h("input", "slider", {
      type: "range",
      min: low,
      max: high,
      step,
      value: start,
      "aria-label": name,
    });
    const go = button("", () => this.play(`${verb} ${slider.value}`.trim()), "primary");
    const nudge = (by: number) => {
      slider.valueAsNumber += by;
      setText(go, label.replace("{}", slider.value));
    };
    const [less, more] = [button("−", () => nudge(-step)), button("+", () => nudge(step))];
    less.ariaLabel = t("Less");
    more.ariaLabel = t("More");
    slider.oninput = () => nudge(0);
    slider.onkeydown = (event) => (event.key === "Enter" && !event.repeat ? go.click() : undefined);
    nudge(0);
    const parts = low < high ? [less, slider, more, go] : [go];
    return h("span", "picker", { "data-verb": verb }, ...parts);
  }
}
