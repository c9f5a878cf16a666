// What a visit cannot do without. Few, because browsers limit how often history may be written.
const ESSENTIAL = ["identity", "name", "game", "ready", "queue", "accountGone", "toldOfStorage"];

/**
 * JSON in a browser store. Where storage is blocked or full, values last as long as the page,
 * and the essential ones ride in the history entry, which a reload keeps and `go` hands on.
 */
class Shelf {
  /** @type {Map<string, unknown>} */
  #unsaved = new Map();
  #store;

  /** @param {() => Storage} store a function, because even reading `localStorage` can throw */
  constructor(store) {
    this.#store = store;
  }

  /** @param {string} key @returns {any} null if there is none */
  get(key) {
    if (this.#unsaved.has(key)) return this.#unsaved.get(key);
    if (key in carried) return carried[key];
    try {
      return JSON.parse(this.#store().getItem(`saratoga.${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /** @param {string} key @param {unknown} value null removes it */
  set(key, value) {
    try {
      if (value === null) this.#store().removeItem(`saratoga.${key}`);
      else this.#store().setItem(`saratoga.${key}`, JSON.stringify(value));
      this.#unsaved.delete(key);
      if (!(key in carried)) return;
      delete carried[key];
    } catch {
      if (!ESSENTIAL.includes(key)) return void this.#unsaved.set(key, value);
      carried[key] = value;
    }
    history.replaceState({ ...history.state, carried }, "");
  }
}

/** @type {Record<string, unknown>} */
const carried = history.state?.carried ?? {};

export const device = new Shelf(() => localStorage);
export const tab = new Shelf(() => sessionStorage);

/** Whether the browser has refused to store something essential. */
export const storageIsBlocked = () => Object.keys(carried).length > 0;

/** Loads another page of this site, which keeps the player even where storage is blocked.
 * @param {string} url @param {{replace?: boolean}} [options] */
export function go(url, { replace = false } = {}) {
  if (!storageIsBlocked()) return replace ? location.replace(url) : location.assign(url);
  history[replace ? "replaceState" : "pushState"]({ carried }, "", url);
  location.reload();
}

/** Makes links, Back and Forward do as `go` does. */
export function carryAcrossPages() {
  addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented;
    if (!storageIsBlocked() || !link || modified) return;
    if (link.origin !== location.origin || link.target || link.download) return;
    event.preventDefault();
    go(link.href);
  });
  addEventListener("popstate", () => storageIsBlocked() && location.reload());
}
