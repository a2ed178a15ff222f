// Turns presses into moves. Python lists each legal move with the keys that select it;
// mouse, touch and keyboard all come through here.

import type { Offer } from "../protocol/scene";

export class Picking {
  picked: string[];

  constructor(
    private readonly offers: Offer[],
    picked: string[] = [],
  ) {
    this.picked = [...picked];
  }

  copy(): Picking {
    return new Picking(this.offers, this.picked);
  }

  /** The moves that these picks could still become. */
  fitting(picked = this.picked): Offer[] {
    return this.offers.filter(({ keys, set }) =>
      picked.every((key, index) => (set ? keys.includes(key) : keys[index] === key)),
    );
  }

  private after(picked: string[]): Set<string> {
    const next = ({ keys, set }: Offer) =>
      set
        ? keys.filter((key) => !picked.includes(key))
        : keys.slice(picked.length, picked.length + 1);
    return new Set(this.fitting(picked).flatMap(next));
  }

  /** The keys that carry on from what is picked. */
  next(): Set<string> {
    return this.after(this.picked);
  }

  /** Every key that does something: those, the picked ones, and the ones that start afresh. */
  live(): Set<string> {
    return new Set([...this.next(), ...this.picked, ...this.after([])]);
  }

  /** Is a set being gathered, rather than a route? */
  get gathering(): boolean {
    return this.fitting(this.picked).some((offer) => offer.set);
  }

  /** The moves that a button would finish now. */
  ready(): Offer[] {
    const complete = this.fitting(this.picked).filter((o) => o.keys.length === this.picked.length);
    const always = this.offers.filter((o) => !o.keys.length && !o.set && !complete.includes(o));
    return [...complete, ...always];
  }

  /** Press a key. Returns the move that it completes, if any, or null if it does nothing. */
  press(key: string): Offer | undefined | null {
    const { picked } = this;
    const here = this.fitting(picked).filter((o) => o.keys.length === picked.length);
    if (this.next().has(key)) this.picked = [...picked, key];
    else if (picked.includes(key)) {
      // Pressing the end of a route again stops there; any other picked key lets go.
      if (
        picked.length > 1 &&
        key === picked.at(-1) &&
        here.length === 1 &&
        !here[0].set &&
        !here[0].confirm
      )
        return here[0];
      this.picked = this.gathering
        ? picked.filter((k) => k !== key)
        : picked.slice(0, picked.indexOf(key));
      return undefined;
    } else if (this.after([]).has(key)) {
      // One too many for any set: let go of the oldest, and keep what still fits.
      const tails = picked.map((_, index) => [...picked.slice(index + 1), key]);
      this.picked = tails.find((tail) => this.fitting(tail).some((o) => o.set)) ?? [key];
    } else return null;
    const [only, ...others] = this.fitting(this.picked);
    const done =
      !others.length && !only.set && !only.confirm && only.keys.length === this.picked.length;
    return done ? only : undefined;
  }
}
