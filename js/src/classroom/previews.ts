// What the pool has understood of uploaded files. Nothing is added until the teacher says so.

import { button, h, select, setText } from "../dom";
import type { Link } from "../link";
import { checklist, Section } from "./checklist";
import { row, tell } from "./parts";
import type { Pool, Preview } from "./types";

const SHAPES: [string, string][] = [
  ["", "Read it as…"],
  ["rows", "A row for each student"],
  ["columns", "A column for each student"],
  ["throws", "Each cell is one throw"],
];

export class Previews extends Section {
  private readonly add = button("", () => tell(this.link, "add"), "primary");
  private readonly cancel = button("Cancel", () => tell(this.link, "cancel"));

  constructor(private readonly link: Link) {
    super();
  }

  show({ uploads, columns }: Pool): void {
    const ticks = uploads.flatMap(({ rows }) => rows.map(({ ticked }) => ticked));
    const count = ticks.filter(Boolean).length;
    setText(this.add, count === 1 ? "Add 1 student" : `Add ${count} students`);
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
    const shape = select(`How to read ${name}`, SHAPES, reread);
    const pages = Object.entries(preview.encodings).map(([id, words]): [string, string] => [
      id,
      `${words} (${id})`,
    ]);
    const encoding = select(`The encoding of ${name}`, pages, reread);
    shape.value = preview.shape === "long" ? "" : (preview.shape ?? "");
    encoding.value = preview.encoding;
    const hasShape = preview.shape !== null && preview.shape !== "long";
    const tick = (place: number, ticked: boolean) =>
      tell(this.link, "tick", { upload, place, ticked });
    const words = rows.length
      ? `Check “${name}” before you add it`
      : `“${name}” has nothing to add`;
    return [
      h("b", "", {}, words),
      notes.length > 0 &&
        h("div", "notes", { tabindex: 0 }, ...notes.map((note) => h("div", "", {}, note))),
      row(hasShape && shape, pages.length > 0 && encoding),
      rows.length > 0 && checklist(`The rows of ${name}`, columns, rows, tick),
    ];
  }
}
