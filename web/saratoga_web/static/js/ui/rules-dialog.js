import { illustratedRules } from "../guide/rules.js";
import { h } from "../lib/dom.js";
import { GAMES, rulesOf } from "../rules/games.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";

/** Shows the rules in a dialog, since leaving the page would disconnect the player.
 * @param {string} gameId */
export function openRules(gameId) {
  const rules = illustratedRules(rulesOf(gameId));
  const more = h("a", { href: `/how/${gameId}`, target: "_blank" }, "Tips and questions");
  openDialog(`How to play ${GAMES[gameId].title}`, rules, h("p", "", more)).className = "reading";
}

/** @param {string} gameId */
export const howToPlay = (gameId) => button("How to play", () => openRules(gameId), "plain");
