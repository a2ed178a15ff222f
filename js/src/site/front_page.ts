// A site's front page.

import { h } from "../dom";
import { picker } from "../language";
import { SocketModel } from "../socket_model";
import { type Speech, t } from "../words";
import type { About } from "./shared";

const link = (href: string, words: string, classes = "") => h("a", classes, { href }, words);

export function frontPage({ lessons = [], notebooks }: About, speech: Speech): HTMLElement {
  const ours = lessons.filter(({ own }) => !own);
  const language = ours.some((each) => each.language === speech.code) ? speech.code : "en";
  const rows = lessons
    .filter((each) => each.own || each.language === language)
    .map(({ page, title, language: lang }) =>
      h(
        "li",
        "",
        {},
        h("a", "", { href: `${page}.html`, lang }, title),
        link(`${page}-worksheet.html`, t("Worksheet"), "note"),
      ),
    );
  const languages = picker(new SocketModel(() => location.reload(), { _speech: speech }));
  const start = `${speech.code === "en" ? "" : `${speech.code}/`}start.ipynb`;
  return h(
    "main",
    "root front",
    {},
    h("div", "titled", {}, h("h1", "", {}, "Tabletop Widgets"), languages),
    h(
      "p",
      "",
      {},
      t("Classic games that teach probability. They run in your browser, with nothing to install."),
    ),
    link("games.html", t("Games"), "button primary games"),
    h("h2", "", {}, t("Lessons")),
    h("ul", "", {}, ...rows),
    notebooks && link(`lite/lab/index.html?path=${start}`, t("Notebooks, for those who edit code")),
  );
}
