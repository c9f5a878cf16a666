import { pip } from "../art/glyphs.js";
import { icon } from "../art/icons.js";
import { inboxButton } from "../inbox/bell.js";
import { byId, h, svg } from "../lib/dom.js";
import { t, tc } from "../lib/words.js";
import { button } from "./controls.js";
import { favouriteGame } from "./game-choice.js";
import { openSettings } from "./settings-dialog.js";

export function brand() {
  const mark = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, pip("S", 12, 12, 22));
  const attributes = { class: "brand", href: "/", "aria-label": t("Saratoga home") };
  return h("a", attributes, mark, h("span", { translate: "no" }, "Saratoga"));
}

/** @param {import("../art/icons.js").IconName} name @param {string} full
 * @param {string} short for a narrow screen */
const labelled = (name, full, short) => [
  icon(name),
  h("span", "full-label", full),
  h("span", "short-label", short),
];

/** @param {string} href @param {Child} label */
function entry(href, label) {
  const here = location.pathname.split("/")[1] === href.split("/")[1];
  return h("a", { href, "aria-current": here && "page" }, label);
}

export function drawMasthead() {
  const { id } = favouriteGame();
  // Translators: "Leaderboard" under an icon. The six "top bar" words share one row of a phone:
  // at most 9 letters each and 42 in all.
  const leaders = tc("top bar", "Leaders");
  // Translators: players' Elo ratings, under an icon. At most 7 letters.
  const ratings = tc("top bar", "Ratings");
  // Translators: "How to play" under an icon. At most 7 letters.
  const rules = tc("top bar", "Rules");
  // Translators: under an icon. At most 7 letters.
  const profile = tc("top bar", "Profile");
  // Translators: under an icon. At most 8 letters: a word for "Options" will do.
  const options = tc("top bar", "Settings");
  byId("masthead").replaceChildren(
    brand(),
    h(
      "nav",
      // Translators: names the top bar's links for a screen reader: the website.
      { "aria-label": t("Site") },
      entry(`/leaderboard/${id}`, labelled("trophy", t("Leaderboard"), leaders)),
      entry(`/ratings/${id}`, labelled("chart", t("Ratings"), ratings)),
      entry(`/how/${id}`, labelled("help", t("How to play"), rules)),
      entry("/me", labelled("person", t("Profile"), profile)),
      inboxButton(),
      button(labelled("settings", t("Settings"), options), openSettings, "quiet"),
    ),
  );
}
