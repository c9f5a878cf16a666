import { h } from "../lib/dom.js";
import { styled } from "../lib/styles.js";
import { ApiError } from "../net/http.js";
import { GAMES, loadRules } from "../rules/games.js";
import { button } from "./controls.js";
import { openDialog, placeholder } from "./dialog.js";

const UNFETCHED = "The rules could not be fetched. Check your connection, then use the link below.";

/** The rules, without leaving the page and so one's seat. @param {string} gameId */
export function openRules(gameId) {
  const rules = placeholder(fetchRules(gameId), "Fetching the rules…");
  const more = h("a", { href: `/how/${gameId}`, target: "_blank" }, "Tips and questions");
  openDialog(`How to play ${GAMES[gameId].title}`, rules, h("p", "", more)).className = "reading";
}

/** @param {string} gameId */
async function fetchRules(gameId) {
  const modules = Promise.all([loadRules(gameId), styled(import("../guide/rules.js"))]);
  const [rules, { illustratedRules }] = await modules.catch(() => {
    throw new ApiError("offline", UNFETCHED);
  });
  return illustratedRules(rules);
}

/** @param {string} gameId */
export const howToPlay = (gameId) => button("How to play", () => openRules(gameId), "plain");
