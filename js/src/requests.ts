// In a room: what someone has asked the table to agree to, and who is not at their seat.

import { button, fill, h, setAttributes, setText } from "./dom";
import type { Link } from "./link";
import type { Frame, Room, Seat } from "./types";
import { t } from "./words";

export function withAbsences({ seats, room }: Frame): Seat[] {
  if (!room) return seats;
  return seats.map((seat, index) => {
    const { who, handed } = room.chairs[index];
    const isAway = room.people.some(({ id, away }) => id === who && away);
    const state = handed ? t("bot") : isAway && t("away");
    return {
      ...seat,
      note: [state, seat.note, who === room.me && t("you")].filter(Boolean).join(", "),
    };
  });
}

export class Requests {
  readonly node = h("div", "question request", { role: "alert", hidden: true });
  private readonly words = h("span");
  private readonly yes = button(t("Agree"), () => this.answer(true), "primary");
  private readonly no = button("", () => this.answer(false));
  private readonly hand = button("", () => this.link.send("hand", this.handing));
  private handing = { seat: 0, over: false };
  private kind = "";

  constructor(private readonly link: Link) {}

  draw(room?: Room): void {
    const parts = room ? (this.question(room) ?? this.absence(room)) : undefined;
    setAttributes(this.node, { hidden: !parts });
    setText(this.words, parts?.[0] ?? "");
    fill(this.node, this.words, ...(parts?.[1] ?? []));
  }

  private question({ question }: Room): [string, HTMLElement[]] | undefined {
    if (!question) return;
    this.kind = question.kind;
    setText(this.no, question.asked ? t("Refuse") : t("Withdraw"));
    return [
      question.words,
      question.asked ? [this.yes, this.no] : question.cancel ? [this.no] : [],
    ];
  }

  private absence({ chairs, people, me, host }: Room): [string, HTMLElement[]] | undefined {
    const mine = chairs.findIndex(({ who, handed }) => who === me && handed);
    const absent = people.find(
      ({ id, away }) => away && chairs.some(({ who, handed }) => who === id && !handed),
    );
    if (mine >= 0) {
      this.handing = { seat: mine, over: false };
      setText(this.hand, t("Take it back"));
      return [t("A bot is playing your seat."), [this.hand]];
    }
    if (!absent || !host) return;
    this.handing = { seat: chairs.findIndex(({ who }) => who === absent.id), over: true };
    setText(this.hand, t("Let a bot play"));
    return [t("{name} is away.", { name: absent.name }), [this.hand]];
  }

  private answer(yes: boolean): void {
    this.link.send("consent", { kind: this.kind, yes });
  }
}
