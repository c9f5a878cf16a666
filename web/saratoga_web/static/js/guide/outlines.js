// The words of each rules page, which the server sends as HTML for search engines. `build.js` runs
// this, so nothing that it imports may need a document.
import { t } from "../lib/words.js";
import { GAME_LIST, rulesOf } from "../rules/games.js";
import { questionsOn } from "./advice.js";

/** @param {string} heading @param {string} text */
const section = (heading, text) => [
  ["h3", heading],
  ["p", text],
];

/** @param {Rules} game */
function outline(game) {
  const { id, title, blurb } = game;
  const { rules, tips, origins } = game.guide;
  const guide = [
    ["h1", t("How to play {game}", { game: title })],
    ["p", blurb],
    ["h2", t("The rules")],
    ...rules.flatMap((rule) => section(rule.title, rule.text)),
    ["h2", t("Questions")],
    ...questionsOn(game).flatMap(([question, answer]) => section(question, answer)),
    ["h2", t("Tips")],
    ...tips.map((tip) => ["p", tip]),
  ];
  if (origins) guide.push(["h2", t("Where it comes from")], ["p", origins]);
  return { id, title, blurb, guide };
}

export const OUTLINES = GAME_LIST.map(({ id }) => outline(rulesOf(id)));
