// All that a page keeps in the browser. `docs/files.md` lists the keys.

/** Texts by key. Where storage is switched off, it is empty and keeps nothing. */
export class Store {
  constructor(private readonly storage: () => Storage) {}

  read(key: string): string | null {
    try {
      return this.storage().getItem(key);
    } catch {
      return null;
    }
  }

  keys(prefix: string): string[] {
    try {
      return Object.keys(this.storage()).filter((key) => key.startsWith(prefix));
    } catch {
      return [];
    }
  }

  /**
   * Stores what `change` makes of the stored text, where null is none. Returns false if the
   * browser refuses. Another tab may have written, so the text is read afresh each time.
   */
  update(key: string, change: (stored: string | null) => string | null): boolean {
    const text = change(this.read(key));
    try {
      if (text === null) this.storage().removeItem(key);
      else this.storage().setItem(key, text);
      return true;
    } catch {
      return false;
    }
  }

  /** Calls `listener` when another tab has written. Returns a function that stops that. */
  watch(listener: () => void): () => void {
    addEventListener("storage", listener);
    return () => removeEventListener("storage", listener);
  }
}

/** It lasts, and all of the browser's tabs share it. */
export const browserStore = new Store(() => localStorage);
/** It belongs to one tab, and survives a reload. */
export const tabStore = new Store(() => sessionStorage);
