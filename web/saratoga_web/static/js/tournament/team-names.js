// The names of a tournament's teams, as an organiser types or pastes them.

import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { ApiError } from "../net/http.js";
import { teamMark } from "./teams.js";

const [FEWEST, MOST] = [2, 16];
const BULLET = /^(?:(?:\p{Nd}+[.)]|[-*•])\s+|(?:\p{Nd}+[．）]|・)\s*)/u;

/** @param {string} text @param {string[]} known names that stay whole, commas and all */
function namesIn(text, known) {
  /** @param {string} line */
  const split = (line) =>
    line
      .split(/[,;\t，；、،؛]/)
      .map((name) => name.trim().replace(/\s+/g, " ").replace(BULLET, ""));
  const names = text.split("\n").flatMap((line) => (known.includes(line) ? line : split(line)));
  const keys = names.map((name) => name.normalize("NFC").toLowerCase());
  return names.filter((name, index) => name && keys.indexOf(keys[index]) === index);
}

/** Shows how it has understood what is typed. @param {string[]} before */
export function teamNamesField(before) {
  const understood = h("p", "team-marks");
  const draw = () => {
    const teams = namesIn(input.value, before).slice(0, MOST);
    update(
      understood,
      teams.map((team) => teamMark({ teams }, team)),
    );
  };
  const attributes = { rows: 3, dir: "auto", spellcheck: "false", oninput: draw };
  const input = h("textarea", attributes, before.join("\n"));
  draw();
  const read = () => {
    const names = namesIn(input.value, before);
    if (names.length >= FEWEST && names.length <= MOST) return names;
    input.focus();
    const problem =
      names.length < FEWEST
        ? t("Name at least two different teams.")
        : t(
            "There can be {most, plural, one {# team} other {# teams}} at most, and you have named {count}.",
            { most: MOST, count: names.length },
          );
    throw new ApiError("bad_message", problem);
  };
  const label = t("Team names, on separate lines or with commas");
  return {
    element: h("div", "fields", h("label", "field stacked", label, input), understood),
    read,
  };
}
