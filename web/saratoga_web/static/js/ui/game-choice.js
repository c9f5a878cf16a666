import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { BEGINNERS_GAME, GAME_LIST, GAMES } from "../rules/games.js";

/** The game last chosen on this device. */
export function favouriteGame() {
  return GAMES[device.get("game")] ?? GAMES[BEGINNERS_GAME];
}

/** @param {Variant} game */
export function rememberGame(game) {
  device.set("game", game.id);
}

/** Links to the same page for each game.
 * @param {Variant} current @param {(id: string) => string} pathFor */
export function gameTabs(current, pathFor) {
  const tabs = GAME_LIST.map(({ id, title }) =>
    h("a", { href: pathFor(id), "aria-current": id === current.id && "page" }, title),
  );
  return h("nav", { class: "tabs", "aria-label": "Games" }, tabs);
}
