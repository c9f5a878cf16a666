/** JSON in a browser store. Where storage is blocked or full, values last as long as the page. */
class Shelf {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #store;
  /** The id of a player who has left this device. A value that names them is not stored. */
  shunned = "";

  /** @param {() => Storage} store a function, because even reading `localStorage` can throw */
  constructor(store) {
    this.#store = store;
  }

  /** @param {string} key @returns {any} null if there is none */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    try {
      return JSON.parse(this.#store().getItem(`saratoga.${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value null removes it */
  set(key, value) {
    if (this.shunned && JSON.stringify(value)?.includes(this.shunned)) return;
    try {
      if (value === null) this.#store().removeItem(`saratoga.${key}`);
      else this.#store().setItem(`saratoga.${key}`, JSON.stringify(value));
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, value);
    }
  }

  /** @param {string} [prefix] @returns {string[]} those that start with it, and have a value */
  keys(prefix = "") {
    const keys = new Set(this.#unsaved.keys());
    try {
      for (const name of Object.keys(this.#store()))
        if (name.startsWith("saratoga.")) keys.add(name.slice("saratoga.".length));
    } catch {
      // Where storage is blocked, all are unsaved.
    }
    return [...keys].filter((key) => key.startsWith(prefix) && this.get(key) !== null);
  }

  /** Whether the browser refused to store this key's latest value. @param {string} key */
  refused(key) {
    return this.#unsaved.has(key);
  }
}

export const device = new Shelf(() => localStorage);
export const tab = new Shelf(() => sessionStorage);
