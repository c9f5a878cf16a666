import { illustratedRules } from "../guide/rules.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { GAMES, rulesOf } from "../rules/games.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";

/** Shows the rules in a dialog, since leaving the page would disconnect the player.
 * @param {string} gameId */
export function openRules(gameId) {
  const rules = illustratedRules(rulesOf(gameId));
  const more = h("a", { href: `/how/${gameId}`, target: "_blank" }, t("Tips and questions"));
  const title = t("How to play {game}", { game: GAMES[gameId].title });
  openDialog(title, rules, h("p", "", more)).className = "reading";
}

/** @param {string} gameId */
export const howToPlay = (gameId) => button(t("How to play"), () => openRules(gameId), "plain");
