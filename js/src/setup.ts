// Setting up one game in the lobby: who sits where, and the house rules.

import { button, fill, h, s, select } from "./dom";
import type { Link } from "./link";
import type { Control, Entry, Value } from "./types";
import { t } from "./words";

const sitters = (): [string, string][] => [
  ["", t("Person")],
  ["random", t("Random bot")],
  ["casual", t("Casual bot")],
  ["strong", t("Strong bot")],
];

export function picture(entry: Entry): SVGElement {
  const node = s("svg", { class: "tw-picture", viewBox: "0 0 160 120", "aria-hidden": "true" });
  node.innerHTML = entry.picture;
  return node;
}

interface Field {
  node: HTMLElement;
  get(): Value;
  set(value: Value): void;
}

function fieldFor({ name, value, range, choices }: Control): Field {
  if (choices) {
    const node = select(
      "",
      choices.map(([, label], index) => [`${index}`, label]),
      () => {},
    );
    node.removeAttribute("aria-label");
    node.name = name;
    const set = (wanted: Value) => {
      node.selectedIndex = choices.findIndex(([choice]) => choice === wanted);
    };
    return { node, get: () => choices[node.selectedIndex][0], set };
  }
  const isSwitch = typeof value === "boolean";
  const type = isSwitch ? "checkbox" : range ? "number" : "text";
  const node = h("input", isSwitch ? "" : "field", {
    name,
    type,
    min: range?.[0],
    max: range?.[1],
    step: range?.[2],
  });
  const set = (wanted: Value) => {
    node.checked = wanted === true;
    node.value = String(wanted ?? "");
  };
  return { node, get: () => (isSwitch ? node.checked : node.value), set };
}

export class Setup {
  readonly node = h("form", "setup", { novalidate: true });
  private readonly seats: { node: HTMLElement; name: HTMLInputElement; bot: HTMLSelectElement }[] =
    [];
  private readonly seatList = h("div", "seating");
  private readonly count: HTMLSelectElement;
  private readonly fields: Map<Control, Field>;
  private readonly lots = h("input", "", { type: "checkbox" });
  private readonly start = h("button", "button primary start", {}, t("Play"));
  private readonly rules = h("div", "rules", {
    hidden: true,
    tabindex: 0,
    role: "region",
    "aria-label": t("Rules"),
  });

  constructor(
    private readonly link: Link,
    readonly entry: Entry,
    back: () => void,
  ) {
    const counts = entry.counts.map((n): [string, string] => [`${n}`, t("{n:player}", { n })]);
    this.count = select(t("Number of players"), counts, () => this.seat());
    this.count.value = String(entry.players);
    this.fields = new Map(entry.options.map((control) => [control, fieldFor(control)]));
    this.preset({});
    this.seat();
    const rules = button(t("Rules"), () =>
      this.rules.hidden ? this.send("rules") : this.showRules(""),
    );
    this.node.onchange = () => this.rules.hidden || this.send("rules");
    const about = h(
      "div",
      "",
      {},
      h("strong", "title", {}, entry.title),
      h("p", "", {}, entry.summary),
    );
    const lots = h("label", "switch", {}, this.lots, t("Draw lots for first place"));
    const seats = h(
      "fieldset",
      "",
      {},
      h("legend", "", {}, t("Players")),
      this.count,
      this.seatList,
      lots,
    );
    fill(
      this.node,
      h("div", "about", {}, picture(entry), about),
      h("div", "toolbar", {}, this.start, rules, button(t("All games"), back)),
      link.notice,
      h("div", "columns", {}, seats, entry.options.length > 0 && this.houseRules()),
      this.rules,
    );
    this.node.onsubmit = (event) => {
      event.preventDefault();
      this.send("start");
    };
  }

  focus(): void {
    this.start.focus();
  }

  showRules(html: string): void {
    this.rules.innerHTML = html;
    this.rules.hidden = !html;
  }

  private houseRules(): HTMLElement {
    const rows = [...this.fields].map(([{ help }, { node }]) =>
      h("label", "rule", {}, h("span", "", {}, help), node),
    );
    const presets = this.entry.presets.map(({ title, values }) =>
      button(title, () => this.preset(values)),
    );
    const bar = h(
      "div",
      "toolbar",
      {},
      ...presets,
      button(t("Usual rules"), () => this.preset({})),
    );
    return h("fieldset", "", {}, h("legend", "", {}, t("House rules")), ...rows, bar);
  }

  private preset(values: Record<string, Value>): void {
    for (const [{ name, value }, field] of this.fields)
      field.set(name in values ? values[name] : value);
    if (!this.rules.hidden) this.send("rules");
  }

  private seat(): void {
    const count = Number(this.count.value);
    while (this.seats.length < count) {
      const number = this.seats.length + 1;
      const name = h("input", "field", {
        placeholder: t("Name"),
        maxlength: 60,
        "aria-label": t("Name of player {number}", { number }),
      });
      const bot = select(t("Who plays seat {number}", { number }), sitters(), () => {});
      bot.value = number === 1 ? "" : "casual";
      this.seats.push({ node: h("div", "", {}, `${number}`, name, bot), name, bot });
    }
    fill(this.seatList, ...this.seats.slice(0, count).map(({ node }) => node));
  }

  private send(type: string): void {
    const seats = this.seats
      .slice(0, Number(this.count.value))
      .map(({ name, bot }) => ({ name: name.value, bot: bot.value }));
    const options = Object.fromEntries(
      [...this.fields].map(([{ name }, field]) => [name, field.get()]),
    );
    this.link.say("");
    this.link.send(type, { game: this.entry.id, seats, options, lots: this.lots.checked });
  }
}
