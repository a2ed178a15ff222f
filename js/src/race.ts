// A race of reflexes. The page times the people, and never knows whether acting is right.

import { button, fill, h } from "./dom";
import type { Link } from "./link";
import type { Race } from "./types";
import { t } from "./words";

const TICK = 120; // how often Python is asked whether a bot has got there first
const LATE = 600; // milliseconds after a race, in which a press on the board was meant for it

export class Reflexes {
  /** A row of its own, so that neither a double click nor a late slap lands on another button. */
  readonly node = h("div", "race");
  private race: Race | null = null;
  private presses: { seat: number; time: number }[] = [];
  private elapsed: () => number | null = () => null;
  private timer = 0;
  private shown = "";
  private closed = -Infinity;
  private readonly goOn = button(t("Go on"), () => this.report(), "go-on");

  constructor(private readonly link: Link) {}

  /** Open a window that runs `stretch` times as long as usual, or with 0, is not timed. */
  open(race: Race | null, stretch: number): void {
    this.stop();
    if (this.race && !race && stretch) this.closed = performance.now();
    this.race = race;
    this.presses = [];
    this.showPresses();
    if (!race) return;
    const start = performance.now();
    this.elapsed = () => (stretch ? (performance.now() - start) / stretch : null);
    if (stretch) this.timer = window.setInterval(() => this.link.waiting || this.report(), TICK);
    const look = JSON.stringify([race, !stretch]);
    if (look !== this.shown) this.build(race, !stretch);
    this.shown = look;
    this.showPresses();
  }

  stop(): void {
    clearInterval(this.timer);
  }

  /** Another game is on the table. */
  forget(): void {
    [this.race, this.shown] = [null, ""];
    fill(this.node);
  }

  /** Is this press on the board a part of the race? It counts where it is clear whose it is. */
  takes(item: string): boolean {
    if (!this.race) return performance.now() - this.closed < LATE;
    const { seats } = this.race;
    const racer = seats.length === 1 ? seats[0] : seats.find((each) => each.item === item);
    if (racer) this.press(racer.seat);
    else if (seats.length) this.link.say(t("Press your own button, or your letter."));
    return seats.length > 0;
  }

  private build(race: Race, untimed: boolean): void {
    const buttons = race.seats.map(({ seat, name, key }) => {
      const label =
        race.seats.length > 1 ? t("{name}: {action}", { name, action: race.label }) : race.label;
      const node = button(label, () => this.press(seat), "primary slap");
      if (key) node.append(h("kbd", "", {}, key.toUpperCase()));
      node.dataset.seat = String(seat);
      // A click comes only on release, and only from one finger at a time.
      if (!untimed) node.onpointerdown = () => this.press(seat);
      // Or lifting the finger would click whatever has taken this button's place.
      if (!untimed) node.addEventListener("touchstart", (event) => event.preventDefault());
      if (!untimed) node.onclick = (event) => event.detail || this.press(seat);
      return node;
    });
    fill(this.node, ...buttons, untimed && this.goOn);
  }

  onKey(event: KeyboardEvent): void {
    const letter = event.code.replace("Key", "").toLowerCase();
    const racer = this.race?.seats.find(
      ({ key }) => key === event.key.toLowerCase() || (key === letter && event.key > "z"),
    );
    if (racer && !event.repeat && !event.ctrlKey && !event.metaKey) this.press(racer.seat);
  }

  private press(seat: number): void {
    if (!this.race || this.presses.some((press) => press.seat === seat)) return;
    const time = this.elapsed();
    this.presses.push({ seat, time: time ?? 0 });
    this.showPresses();
    // Untimed, each of several people has their say before "Go on".
    if (time !== null || this.presses.length === this.race.seats.length) this.report();
  }

  private showPresses(): void {
    this.goOn.disabled = !this.race;
    for (const node of this.node.querySelectorAll<HTMLButtonElement>("[data-seat]")) {
      node.disabled = !this.race;
      node.ariaPressed = String(
        this.presses.some(({ seat }) => String(seat) === node.dataset.seat),
      );
    }
  }

  private report(): void {
    this.link.send("race", { presses: this.presses, elapsed: this.elapsed() });
  }
}
