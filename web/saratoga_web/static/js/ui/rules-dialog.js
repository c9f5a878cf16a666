import { h } from "../lib/dom.js";
import { styled } from "../lib/styles.js";
import { GAMES, loadRules } from "../rules/games.js";
import { button } from "./controls.js";
import { openDialog, placeholder } from "./dialog.js";

const UNFETCHED = "The rules could not be fetched. Check your connection, then use the link below.";

/** The rules, without leaving the page and so one's seat. @param {string} gameId */
export function openRules(gameId) {
  const rules = placeholder(fetchRules(gameId), "Fetching the rules…", () => UNFETCHED);
  const more = h("a", { href: `/how/${gameId}`, target: "_blank" }, "Tips and questions");
  openDialog(`How to play ${GAMES[gameId].title}`, rules, h("p", "", more)).className = "reading";
}

/** @param {string} gameId */
async function fetchRules(gameId) {
  const { illustratedRules } = await styled(import("../guide/rules.js"));
  return illustratedRules(await loadRules(gameId));
}

/** @param {string} gameId */
export const howToPlay = (gameId) => button("How to play", () => openRules(gameId), "plain");
