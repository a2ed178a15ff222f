// A room's invitation, seats and guests. The host can change them, and a guest only looks.

import { button, fill, h, Keyed, select, setText } from "./dom";
import { invitation } from "./invitation";
import type { Link } from "./link";
import type { Chair, Person, Room } from "./types";
import { t } from "./words";

const levels = (): Record<string, string> => ({
  "": t("Open seat"),
  random: t("Random bot"),
  casual: t("Casual bot"),
  strong: t("Strong bot"),
});

export class RoomPanel {
  readonly node = h("div", "people");
  private readonly parts = new Keyed<HTMLElement>();
  private readonly lock = h("input", "", { type: "checkbox" });
  private readonly name = h("input", "field", { maxlength: 60, autocomplete: "off" });
  private readonly seats = h("ol", "chairs", { "aria-label": t("Seats") });
  private readonly watchers = h("ul", "chairs");
  private readonly lists = h("div", "lists");
  private readonly controls: HTMLElement;

  constructor(private readonly link: Link) {
    this.lock.onchange = () => link.send("lock", { locked: this.lock.checked });
    this.name.onchange = () => link.send("join", { name: this.name.value });
    const sure = () => close.textContent !== t("Close the room");
    const close = button(t("Close the room"), () =>
      sure() ? link.send("close") : setText(close, t("Press again to close it")),
    );
    close.onblur = () => setText(close, t("Close the room"));
    const name = h("label", "switch", {}, t("Your name"), this.name);
    const lock = h("label", "switch", {}, this.lock, t("Lock the room"));
    this.controls = h("div", "toolbar", {}, name, lock, close);
  }

  draw(room: Room): void {
    const { link, chairs, people, phase, host } = room;
    // A row is made again only if it has changed, so that an open list of choices stays open.
    const kept = (key: unknown, make: () => HTMLElement) =>
      this.parts.get(JSON.stringify(key), make);
    const names = people.map(({ id, name }) => [id, name]);
    const rows = chairs.map((chair, seat) => {
      const person = people.find(({ id }) => id === chair.who);
      const key = [seat, chair, person, names, phase, room.teams];
      return kept(key, () => this.chair(room, chair, seat, person));
    });
    const watching = people.filter(({ id }) => id && !chairs.some(({ who }) => who === id));
    fill(this.seats, ...rows);
    fill(this.watchers, ...watching.map((each) => kept(each, () => this.watcher(room, each))));
    this.lock.checked = room.locked;
    if (!this.name.matches(":focus")) this.name.value = people[0].name;
    const heading = watching.length > 0 && kept("watching", () => h("b", "", {}, t("Watching")));
    fill(this.lists, this.seats, heading, this.watchers, host && this.controls);
    fill(this.node, link && kept(link, () => invitation(link)), this.lists);
    this.parts.sweep();
  }

  private chair(room: Room, chair: Chair, seat: number, person?: Person): HTMLElement {
    const badge = h("span", "badge", {
      style: `background:${chair.colour}`,
      "data-number": seat + 1,
    });
    const team = room.teams.findIndex((seats) => seats.length > 1 && seats.includes(seat));
    const notes = [
      team >= 0 && t("team {n}", { n: team + 1 }),
      person?.id === room.me && t("you"),
      person?.away && t("away"),
      chair.handed && t("bot"),
    ];
    const note = h("span", "note", {}, notes.filter(Boolean).join(", "));
    if (!room.host)
      return h("li", "", {}, badge, h("bdi", "", {}, person?.name ?? levels()[chair.who]), note);
    const choices = room.people.map(({ id, name }): [string, string] => [`${id}`, name]);
    const sit = (who: string) => this.link.send("sit", { seat, who: /\d/.test(who) ? +who : who });
    const label = t("Who plays seat {number}", { number: seat + 1 });
    const choice = select(label, [...choices, ...Object.entries(levels())], (who) => {
      choice.value = String(chair.who); // until the room agrees
      sit(who);
    });
    choice.value = String(chair.who);
    const over = !chair.handed;
    const words = over ? t("Let a bot play") : t("Give it back");
    const hand =
      person &&
      room.phase === "playing" &&
      button(words, () => this.link.send("hand", { seat, over }));
    return h("li", "", {}, badge, choice, note, hand, person && this.remover(person));
  }

  private watcher(room: Room, person: Person): HTMLElement {
    const note = h("span", "note", {}, person.away && t("away"));
    return h("li", "", {}, h("bdi", "", {}, person.name), note, room.host && this.remover(person));
  }

  private remover({ id, name }: Person): HTMLElement | false {
    const node = button(t("Remove"), () => this.link.send("remove", { guest: id }));
    node.ariaLabel = t("Remove {name}", { name });
    return id > 0 && node;
  }
}
