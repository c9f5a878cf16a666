import { tablePicture } from "../art/table-picture.js";
import { hasLearned } from "../guide/learned.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { FAMILIES, familyOf } from "../rules/games.js";
import { link } from "../ui/controls.js";
import { favouriteOf, variantsOf } from "../ui/game-choice.js";
import { badge } from "../ui/names.js";

/**
 * A picture of each family's table, and the variants of the one that is chosen.
 * @param {Variant} first @param {(game: Variant) => void} choose
 * @returns {(game: Variant, waiting: Activity["waiting"]) => Child} what to show at any moment
 */
export function gamePicker(first, choose) {
  // A radio is drawn as it first was, since a change to its attributes would replace it.
  let opened = first;
  /** @param {string} family */
  const open = (family) => {
    opened = favouriteOf(family);
    choose(opened);
  };
  return (game, waiting) => {
    /** @param {Variant[]} games */
    const seekers = (games) => {
      const count = games.reduce((sum, { id }) => sum + (waiting[id] ?? 0), 0);
      // Translators: players who wait for an opponent. A very short badge.
      return count > 0 && badge(t("{count} waiting", { count }), "gold");
    };
    const families = FAMILIES.map(({ id, title }) =>
      h(
        "label",
        "family",
        radio("family", id, id === first.family, () => open(id)),
        tablePicture(variantsOf(id)[0]),
        h("strong", "", title),
        seekers(variantsOf(id)),
      ),
    );
    const variants = variantsOf(game.family).map((each) =>
      h(
        "label",
        "",
        radio("variant", each.id, each === opened, () => choose(each)),
        each.short,
        seekers([each]),
      ),
    );
    const group = { class: "variants", role: "radiogroup", "aria-label": familyOf(game).title };
    const lesson = !hasLearned(game) && [
      link(t("Learn it in a minute"), `/learn/${game.id}`),
      " · ",
    ];
    return [
      h("div", { class: "families", role: "radiogroup", "aria-label": t("Game") }, families),
      h(
        "div",
        "picked",
        variants.length > 1 && h("div", { ...group, "data-key": game.family }, variants),
        h("p", "blurb", h("span", "", game.blurb), lesson, link(t("Rules"), `/how/${game.id}`)),
      ),
    ];
  };
}

/** @param {string} name @param {string} value @param {boolean} checked @param {() => void} onchange */
const radio = (name, value, checked, onchange) =>
  h("input", { type: "radio", name, value, checked, onchange });
