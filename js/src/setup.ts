// Setting up one game in the lobby: who sits where, and the house rules.

import { button, fill, h, s, select } from "./dom";
import type { Link } from "./link";
import { recall, remember } from "./memory";
import type { Control, Entry, GalleryFrame, Value } from "./types";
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
      const place = (one: Value) => choices.findIndex(([choice]) => choice === one);
      node.selectedIndex = Math.max(0, place(wanted) < 0 ? place(value) : place(wanted));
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
  private readonly memory = recall();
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
    place?: GalleryFrame,
  ) {
    const counts = entry.counts.map((n): [string, string] => [`${n}`, t("{n:player}", { n })]);
    this.count = select(t("Number of players"), counts, () => this.seat());
    const last = this.memory.games[entry.id];
    const room = place?.room;
    const party = room && room.people.length - Number(!room.chairs.some(({ who }) => who === 0));
    const wanted = party ?? last?.bots.length ?? 0;
    const count = entry.counts.includes(wanted) ? wanted : entry.players;
    this.count.value = String(count);
    this.lots.checked = last?.lots ?? false;
    this.fields = new Map(entry.options.map((control) => [control, fieldFor(control)]));
    this.preset(last?.options ?? {});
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
      !room && this.seatList, // in a room, the host seats the guests next
      !room && lots,
    );
    const invite = place?.invite && button(t("Invite players"), () => this.send("invite"));
    fill(
      this.node,
      h("div", "about", {}, picture(entry), about),
      h("div", "toolbar", {}, this.start, invite, rules, button(t("All games"), back)),
      link.notice,
      this.rules,
      h("div", "columns", {}, seats, entry.options.length > 0 && this.houseRules()),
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
      const { names, games } = this.memory;
      const known = names[number - 1] ?? "";
      const sitter = games[this.entry.id]?.bots[number - 1];
      bot.value = sitter ?? (number === 1 || known ? "" : "casual");
      if (bot.selectedIndex < 0) bot.value = "";
      name.value = bot.value ? "" : known;
      // A person's remembered name is not passed on to a bot.
      bot.onchange = () => {
        if (name.value === (bot.value ? known : "")) name.value = bot.value ? "" : known;
      };
      this.seats.push({ node: h("div", "", {}, `${number}`, name, bot), name, bot });
    }
    fill(this.seatList, ...this.seats.slice(0, count).map(({ node }) => node));
  }

  private keep(seats: { name: string; bot: string }[]): void {
    const { names, games } = recall();
    for (const [seat, { name, bot }] of seats.entries())
      names[seat] = bot ? (names[seat] ?? "") : name;
    const changed = [...this.fields]
      .filter(([{ value }, field]) => String(field.get()) !== String(value ?? ""))
      .map(([{ name }, field]) => [name, field.get()]);
    const [bots, lots] = [seats.map(({ bot }) => bot), this.lots.checked];
    games[this.entry.id] = { bots, lots, options: Object.fromEntries(changed) };
    remember({ names, games });
  }

  private send(type: string): void {
    const seats = this.seats
      .slice(0, Number(this.count.value))
      .map(({ name, bot }) => ({ name: name.value, bot: bot.value }));
    const options = Object.fromEntries(
      [...this.fields].map(([{ name }, field]) => [name, field.get()]),
    );
    if (type !== "rules" && this.seatList.isConnected) this.keep(seats);
    this.link.say("");
    this.link.send(type, { game: this.entry.id, seats, options, lots: this.lots.checked });
  }
}
