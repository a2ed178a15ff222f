// The lobby's gallery: search, filters, and a tile for each game.

import { button, fill, h, select, setText } from "./dom";
import { picker } from "./language";
import type { Link } from "./link";
import { Resumable } from "./resumable";
import type { Screen } from "./screen";
import { fits, otherName, playerCounts } from "./search";
import { picture, Setup } from "./setup";
import { MAX_SAVE } from "./toolbar";
import type { Entry, GalleryFrame, Reply } from "./types";
import { t } from "./words";

const FEW = 8; // games, which need no search

function kinds(): Record<string, string> {
  return { race: t("Race"), strategy: t("Strategy"), cards: t("Cards"), dice: t("Dice") };
}

export class Gallery {
  readonly node = h("div", "lobby");
  private readonly search = h("input", "field search", {
    type: "search",
    placeholder: t("Search"),
    "aria-label": t("Search the games"),
  });
  private readonly count = h("span", "note", { role: "status" });
  private readonly filters: HTMLSelectElement[];
  private readonly tiles: Map<Entry, HTMLElement>;
  private readonly browser: HTMLElement;
  private readonly earlier: Resumable;
  private setup?: Setup;
  private frame?: GalleryFrame;
  private revision = -1;

  constructor(
    private readonly link: Link,
    screen: Screen,
    entries: Entry[],
  ) {
    const filter = () => this.filter();
    const players = Array.from({ length: 12 }, (_, n): [string, string] => [
      `${n + 1}`,
      n ? playerCounts([n + 1]) : t("Alone"),
    ]);
    const lengths = [5, 10, 15, 30].map((n): [string, string] => [
      `${n}`,
      t("Up to {n:minute}", { n }),
    ]);
    this.filters = [
      select(t("Kind"), [["", t("Any kind")], ...Object.entries(kinds())], filter),
      select(t("Players"), [["", t("Any players")], ...players], filter),
      select(t("Length"), [["", t("Any length")], ...lengths], filter),
    ];
    this.search.oninput = filter;
    this.earlier = new Resumable(link, 3);
    this.tiles = new Map(entries.map((entry) => [entry, this.tile(entry)]));
    const open = button(t("Open a saved game"), () => link.upload("load", MAX_SAVE));
    const finders = entries.length > FEW ? [this.search, ...this.filters, this.count] : [];
    const bar = h("div", "toolbar finders", {}, ...finders, open);
    const words = h("strong", "title", {}, t("Pick a game"));
    const title = h("div", "heading", {}, words, picker(link.model), screen.button());
    this.browser = h(
      "div",
      "browser",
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
    this.frame = frame;
    if (frame.revision !== this.revision) this.browse();
    if (this.revision < 0) this.linked()?.click();
    this.revision = frame.revision;
  }

  replied(reply: Reply): void {
    if (reply.rules && reply.game === this.setup?.entry.id) this.setup?.showRules(reply.rules);
  }

  /** The tile of the game that the page's address names. */
  private linked(): HTMLElement | undefined {
    return [...this.tiles].find(([{ id }]) => id === this.link.model.get("_game"))?.[1];
  }

  private browse(): void {
    this.setup = undefined;
    fill(this.node, this.link.notice, this.browser);
  }

  private tile(entry: Entry): HTMLElement {
    const facts = [
      kinds()[entry.kind],
      playerCounts(entry.counts),
      entry.kind && t("{n} min", { n: entry.minutes }),
    ]
      .filter(Boolean)
      .join(" · ");
    const words = [
      h("strong", "", {}, entry.title),
      h("span", "alias"),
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
      this.setup = new Setup(this.link, entry, back, this.frame);
      fill(this.node, this.setup.node);
      this.setup.focus();
    };
    return node;
  }

  private filter(): void {
    const [kind, players, minutes] = this.filters.map((node) => node.value);
    const query = { words: this.search.value, kind, players, minutes };
    for (const [entry, node] of this.tiles) {
      const name = otherName(entry, query.words);
      node.hidden = !fits(entry, query);
      setText(node.querySelector(".tw-alias") ?? node, name && t("Like {name}", { name }));
    }
    const count = [...this.tiles.values()].filter((node) => !node.hidden).length;
    setText(this.count, count ? t("{count:game}", { count }) : t("No games"));
  }
}
