// The unfinished games, each of which can be resumed or dismissed.

import { button, fill, h } from "./dom";
import type { Link } from "./link";
import type { Unfinished } from "./types";
import { locale, t } from "./words";

export class Resumable {
  readonly node = h("div", "earlier");
  private games: Unfinished[] = [];
  private showsAll = false;
  private readonly more = button("", () => {
    this.showsAll = !this.showsAll;
    this.paint();
  });

  constructor(
    private readonly link: Link,
    private readonly atFirst: number,
  ) {}

  draw(games: Unfinished[]): void {
    if (JSON.stringify(games) === JSON.stringify(this.games)) return;
    this.games = games;
    this.paint();
  }

  private paint(): void {
    const { games, atFirst, showsAll, more } = this;
    const rows = games.slice(0, showsAll ? undefined : atFirst).map((game) => this.row(game));
    more.textContent = showsAll
      ? t("Show fewer")
      : t("Show all {n:unfinished game}", { n: games.length });
    more.ariaExpanded = String(showsAll);
    fill(this.node, ...rows, games.length > atFirst && more);
  }

  private row({ id, words, detail, time, resume, dismissed }: Unfinished): HTMLElement {
    const when = new Date(time * 1000).toLocaleString(
      locale === "en"
        ? navigator.languages.filter((tag) => /^en\b/.test(tag)).concat("en")
        : locale,
      {
        dateStyle: "medium",
        timeStyle: "short",
      },
    );
    const note = h("span", "note", {}, [when, ...detail].join(" · "));
    const action = (label: string, type: string) =>
      button(label, () => this.link.send(type, { id }));
    const actions = dismissed
      ? [action(t("Bring back"), "restore")]
      : [resume && action(resume, "resume"), action(t("Dismiss"), "dismiss")];
    const about = h("span", "", {}, h("span", "", {}, words), note);
    return h("div", "", { "data-dismissed": dismissed }, about, ...actions);
  }
}
