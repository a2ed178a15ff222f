// What the pool has understood of uploaded files. Nothing is added until the teacher says so.

import { button, h, select, setText } from "../dom";
import type { Link } from "../link";
import { t } from "../words";
import { checklist, Section } from "./checklist";
import { row, tell } from "./parts";
import type { Pool, Preview } from "./types";

const shapes = (): [string, string][] => [
  ["", t("Read it as…")],
  ["rows", t("A row for each student")],
  ["columns", t("A column for each student")],
  ["throws", t("Each cell is one throw")],
];

export class Previews extends Section {
  private readonly add = button("", () => tell(this.link, "add"), "primary");
  private readonly cancel = button(t("Cancel"), () => tell(this.link, "cancel"));

  constructor(private readonly link: Link) {
    super();
  }

  show({ uploads, columns }: Pool): void {
    const ticks = uploads.flatMap(({ rows }) => rows.map(({ ticked }) => ticked));
    const count = ticks.filter(Boolean).length;
    setText(this.add, t("Add {count:student}", { count }));
    this.add.disabled = !count;
    this.draw(uploads, ticks, () => [
      ...uploads.flatMap((preview, place) => this.file(preview, place, columns)),
      row(this.add, this.cancel),
    ]);
  }

  private file(preview: Preview, upload: number, columns: string[]): (HTMLElement | false)[] {
    const { name, notes, rows } = preview;
    const reread = () =>
      tell(this.link, "reread", { upload, shape: shape.value, encoding: encoding.value });
    const shape = select(t("How to read {name}", { name }), shapes(), reread);
    const pages = Object.entries(preview.encodings).map(([id, words]): [string, string] => [
      id,
      `${words} (${id})`,
    ]);
    const encoding = select(t("The encoding of {name}", { name }), pages, reread);
    shape.value = preview.shape === "long" ? "" : (preview.shape ?? "");
    encoding.value = preview.encoding;
    const hasShape = preview.shape !== null && preview.shape !== "long";
    const tick = (place: number, ticked: boolean) =>
      tell(this.link, "tick", { upload, place, ticked });
    const words = rows.length
      ? t("Check “{name}” before you add it", { name })
      : t("“{name}” has nothing to add", { name });
    return [
      h("b", "", {}, words),
      notes.length > 0 &&
        h("div", "notes", { tabindex: 0 }, ...notes.map((note) => h("div", "", {}, note))),
      row(hasShape && shape, pages.length > 0 && encoding),
      rows.length > 0 && checklist(t("The rows of {name}", { name }), columns, rows, tick),
    ];
  }
}
