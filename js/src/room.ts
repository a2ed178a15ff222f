// A room before the deal: the form to join it, and the seats as they fill.

import { button, fill, h, select, setText } from "./dom";
import { picker } from "./language";
import type { Link } from "./link";
import { recall, remember } from "./memory";
import { RoomPanel } from "./people";
import type { Screen } from "./screen";
import type { Room } from "./types";
import { t } from "./words";

function status({ phase, host, chairs, me }: Room): string {
  if (phase === "joining") return t("You are invited to play.");
  if (phase === "removed") return t("The host has removed you from this room.");
  if (phase === "closed") return t("This room is closed.");
  if (phase === "choosing") return t("The host is choosing the next game.");
  if (host) return t("Players scan the code or open the link. Bots fill the open seats.");
  return chairs.some(({ who }) => who === me)
    ? t("You have a seat. The host will start the game.")
    : t("You will watch, unless the host gives you a seat.");
}

export class RoomView {
  readonly node = h("div", "room");
  private readonly title = h("strong", "title");
  private readonly status = h("p", "status", { role: "status" });
  private readonly name = h("input", "field", { maxlength: 60, autocomplete: "nickname" });
  private readonly form = h("form", "join");
  private readonly bar = h("div", "toolbar");
  private readonly start = button(t("Start"), () => this.link.send("deal"), "primary start");
  private readonly games = button(t("All games"), () => this.link.send("gallery"));
  private readonly heading: HTMLElement;
  private readonly people: RoomPanel;
  private count?: HTMLSelectElement;

  constructor(
    private readonly link: Link,
    screen: Screen,
  ) {
    this.people = new RoomPanel(link);
    this.heading = h("div", "heading", {}, this.title, picker(link.model), screen.button());
    this.name.value = recall().names[0] ?? "";
    const join = h("button", "button primary", {}, t("Join"));
    fill(this.form, h("label", "", {}, t("Name"), this.name), join);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      remember({ names: [this.name.value, ...recall().names.slice(1)] });
      link.say("");
      link.send("join", { name: this.name.value });
    };
  }

  draw(room: Room): void {
    const isSeating = room.phase === "seating";
    const isNew = !this.form.isConnected;
    setText(this.title, room.title || "Tabletop Widgets");
    setText(this.status, status(room));
    if (isSeating) this.people.draw(room);
    fill(this.bar, ...(isSeating ? [this.start, this.counter(room)] : []), this.games);
    const body = isSeating ? this.people.node : room.phase === "joining" && this.form;
    fill(this.node, this.heading, this.status, room.host && this.bar, this.link.notice, body);
    if (isNew && this.form.isConnected) this.name.focus();
  }

  replied(): void {}

  private counter({ counts, chairs }: Room): HTMLElement | false {
    const choices = counts.map((n): [string, string] => [`${n}`, t("{n:player}", { n })]);
    if (this.count?.dataset.counts !== `${counts}`) {
      const resize = (players: string) => this.link.send("size", { players: Number(players) });
      this.count = select(t("Number of players"), choices, resize);
      this.count.dataset.counts = `${counts}`;
    }
    this.count.value = String(chairs.length);
    return counts.length > 1 && this.count;
  }
}
