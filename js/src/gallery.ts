// The lobby's gallery: search, filters, and a tile for each game.

import { button, fill, h, select, setText } from "./dom";
import type { Link } from "./link";
import { Resumable } from "./resumable";
import { picture, Setup } from "./setup";
import { MAX_SAVE } from "./toolbar";
import type { Entry, GalleryFrame, Reply } from "./types";

const KINDS: Record<string, string> = {
  race: "Race",
  strategy: "Strategy",
  cards: "Cards",
  dice: "Dice",
};

function plain(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[^\p{L}\p{N} ]/gu, "")
    .toLowerCase();
}

function playerCounts({ counts }: Entry): string {
  const [first, last] = [counts[0], counts[counts.length - 1]];
  if (first === last) return first === 1 ? "1 player" : `${first} players`;
  return `${counts.length === last - first + 1 ? `${first}–${last}` : counts.join(" or ")} players`;
}

export class Gallery {
  readonly node = h("div", "lobby");
  private readonly search = h("input", "field search", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the games",
  });
  private readonly count = h("span", "note", { role: "status" });
  private readonly filters: HTMLSelectElement[];
  private readonly tiles: Map<Entry, HTMLElement>;
  private readonly browser: HTMLElement;
  private readonly earlier: Resumable;
  private setup?: Setup;
  private revision = -1;

  constructor(
    private readonly link: Link,
    entries: Entry[],
  ) {
    const filter = () => this.filter();
    const players = Array.from({ length: 12 }, (_, n): [string, string] => [
      `${n + 1}`,
      n ? `${n + 1} players` : "Alone",
    ]);
    const lengths = [5, 10, 15, 30].map((n): [string, string] => [`${n}`, `Up to ${n} minutes`]);
    this.filters = [
      select("Kind", [["", "Any kind"], ...Object.entries(KINDS)], filter),
      select("Players", [["", "Any players"], ...players], filter),
      select("Length", [["", "Any length"], ...lengths], filter),
    ];
    this.search.oninput = filter;
    this.earlier = new Resumable(link, 3);
    this.tiles = new Map(entries.map((entry) => [entry, this.tile(entry)]));
    const open = button("Open a saved game", () => link.upload("load", MAX_SAVE));
    const bar = h("div", "toolbar", {}, this.search, ...this.filters, this.count, open);
    const title = h("strong", "title", {}, "Pick a game");
    this.browser = h(
      "div",
      "",
      {},
      title,
      bar,
      this.earlier.node,
      h("div", "tiles", {}, ...this.tiles.values()),
    );
    filter();
  }

  draw(frame: GalleryFrame): void {
    this.earlier.draw(frame.earlier);
    if (frame.revision !== this.revision) this.browse();
    this.revision = frame.revision;
  }

  replied(reply: Reply): void {
    if (reply.rules && reply.game === this.setup?.entry.id) this.setup?.showRules(reply.rules);
  }

  private browse(): void {
    this.setup = undefined;
    fill(this.node, this.link.notice, this.browser);
  }

  private tile(entry: Entry): HTMLElement {
    const facts = `${KINDS[entry.kind]} · ${playerCounts(entry)} · ${entry.minutes} min`;
    const words = [
      h("strong", "", {}, entry.title),
      h("span", "note", {}, facts),
      h("span", "", {}, entry.summary),
    ];
    const node = h(
      "button",
      "tile",
      { type: "button", "data-game": entry.id },
      picture(entry),
      ...words,
    );
    node.onclick = () => {
      const back = () => {
        this.link.say("");
        this.browse();
        node.focus();
      };
      this.setup = new Setup(this.link, entry, back);
      fill(this.node, this.setup.node);
      this.setup.focus();
    };
    return node;
  }

  private filter(): void {
    const [kind, players, minutes] = this.filters.map((node) => node.value);
    const words = plain(this.search.value).split(" ");
    let shown = 0;
    for (const [entry, node] of this.tiles) {
      const about = plain(
        [entry.title, entry.booklet, entry.summary, entry.id, entry.kind].join(" "),
      );
      node.hidden =
        !words.every((word) => about.includes(word)) ||
        (kind !== "" && kind !== entry.kind) ||
        (players !== "" && !entry.counts.includes(Number(players))) ||
        (minutes !== "" && entry.minutes > Number(minutes));
      shown += Number(!node.hidden);
    }
    setText(this.count, shown === 1 ? "1 game" : `${shown || "No"} games`);
  }
}
