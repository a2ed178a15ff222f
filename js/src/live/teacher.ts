// The teacher's controls, and the list of who is here and how far they are.

import { careful, drawer, row, tell } from "../classroom/parts";
import { button, fill, h, Keyed, select, setText } from "../dom";
import { invitation } from "../invitation";
import type { Link } from "../link";
import { t } from "../words";
import type { Controls, Lesson, Student } from "./types";

const switches = () => ({
  anonymous: t("Hide names"),
  free: t("Let students show answers"),
  locked: t("Lock the class"),
});

export class TeacherPanel {
  /** It stays in sight while the lesson scrolls. */
  readonly bar = h("div", "row controls");
  readonly node = h("div", "card");
  private readonly start = button(t("Start the lesson"), () => tell(this.link, "start"), "primary");
  private readonly pause = button("", () => this.flip("paused", !this.isPaused));
  private readonly count = h("b", "", { role: "status" });
  private readonly roster = h("ul", "roster", { "aria-label": t("Students") });
  private readonly door = h("div");
  private readonly warning = h("div", "notice", { role: "status" });
  private readonly boxes = new Map<keyof Controls, HTMLInputElement>();
  private readonly kept = new Keyed<HTMLElement>();
  private readonly hold: HTMLSelectElement;
  private isPaused = false;

  constructor(
    private readonly link: Link,
    { sections }: Controls,
  ) {
    const stops = sections.map((name, n): [string, string] => [
      `${n}`,
      n ? t("Hold at “{section}”", { section: name }) : t("Hold at the introduction"),
    ]);
    this.hold = select(t("How far students can go"), [["", t("The whole lesson")], ...stops], (n) =>
      tell(link, "hold", { section: n ? Number(n) : null }),
    );
    const [names, ...others] = Object.entries(switches()).map(([name, words]) => {
      const box = h("input", "", { type: "checkbox" });
      box.onchange = () => this.flip(name, box.checked);
      this.boxes.set(name as keyof Controls, box);
      return h("label", "switch", {}, box, words);
    });
    const files = row(
      button(t("Download the class's work"), () => tell(link, "workbook")),
      button(t("Worksheet"), () => tell(link, "print", { key: false })),
      button(t("Answer key"), () => tell(link, "print", { key: true })),
      careful(t("End the class"), t("End it for everyone?"), () => tell(link, "end")),
    );
    const invite = drawer(t("The students' link"), this.door);
    invite.toggleAttribute("open", true);
    fill(this.bar, this.start, this.pause, this.hold, names, this.count);
    fill(this.node, this.warning, invite, this.roster, row(...others), files);
    link.post("origin", { origin });
  }

  draw({ phase }: Lesson, controls: Controls): void {
    const { students, link } = controls;
    const kept = (key: unknown, make: () => HTMLElement) =>
      this.kept.get(JSON.stringify(key), make);
    this.isPaused = controls.paused;
    [this.start.hidden, this.pause.hidden] = [phase !== "waiting", phase !== "open"];
    setText(this.pause, controls.paused ? t("Go on") : t("Pause"));
    this.pause.classList.toggle("tw-primary", controls.paused);
    if (!this.hold.matches(":focus")) this.hold.value = String(controls.held ?? "");
    for (const [name, box] of this.boxes) box.checked = Boolean(controls[name]);
    const n = students.filter(({ away, removed }) => !away && !removed).length;
    setText(this.count, t("Here now: {n:student}.", { n }));
    setText(this.warning, controls.warning);
    fill(
      this.door,
      kept(link.url, () => invitation(link)),
    );
    fill(this.roster, ...students.map((each) => kept(each, () => this.student(each, controls))));
    this.roster.hidden = !students.length;
    this.kept.sweep();
  }

  private flip(name: string, on: boolean): void {
    tell(this.link, "switch", { name, on });
  }

  private student(student: Student, { tasks, sections }: Controls): HTMLElement {
    const { id, name, away, removed, done, section } = student;
    const act = () => tell(this.link, "remove", { student: id, removed: !removed });
    const action = button(removed ? t("Bring back") : t("Remove"), act);
    action.ariaLabel = removed ? t("Bring back {name}", { name }) : t("Remove {name}", { name });
    const notes = [
      removed ? t("removed") : away && t("away"),
      t("{done} of {tasks} done", { done, tasks }),
      sections[section],
    ];
    const meter = h("span", "meter", {}, h("i", "", { style: `width:${(100 * done) / tasks}%` }));
    const about = [
      h("bdi", "", {}, name),
      meter,
      h("span", "note", {}, notes.filter(Boolean).join(" · ")),
    ];
    return h("li", "", {}, h("div", "", {}, ...about), action);
  }
}
