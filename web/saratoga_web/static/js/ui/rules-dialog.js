import { h } from "../lib/dom.js";
import { styled } from "../lib/styles.js";
import { loadRules } from "../rules/games.js";
import { button } from "./controls.js";
import { openDialog } from "./dialog.js";

/** The rules, without leaving the page and so one's seat. @param {string} gameId */
export async function openRules(gameId) {
  const rules = await loadRules(gameId);
  const { illustratedRules } = await styled(import("../guide/rules.js"));
  const more = h("a", { href: `/how/${gameId}`, target: "_blank" }, "Tips and questions");
  openDialog(`How to play ${rules.title}`, illustratedRules(rules), h("p", "", more));
}

/** @param {string} gameId */
export const howToPlay = (gameId) => button("How to play", () => openRules(gameId), "plain");
