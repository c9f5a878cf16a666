import { tablePicture } from "../art/table-picture.js";
import { h } from "../lib/dom.js";
import { FAMILIES, GAME_LIST } from "../rules/games.js";
import { badge } from "../ui/names.js";

/**
 * A picture of each game's table, grouped by family.
 * @param {Variant} first @param {(game: Variant) => void} choose
 * @returns {(waiting: Activity["waiting"]) => Child} what to show at any moment
 */
export function gamePicker(first, choose) {
  /** @param {Variant} game @param {number} [waiting] */
  const option = (game, waiting = 0) =>
    h(
      "label",
      "game",
      h("input", {
        type: "radio",
        name: "game",
        value: game.id,
        checked: game === first,
        onchange: () => choose(game),
      }),
      tablePicture(game),
      h("strong", "", game.title),
      waiting > 0 && badge(`${waiting} waiting`, "gold"),
    );
  return (waiting) => {
    const families = FAMILIES.map(({ id, title }) => {
      const games = GAME_LIST.filter((game) => game.family === id);
      const options = games.map((game) => option(game, waiting[game.id]));
      return h("div", "family", h("h2", "", title), h("div", "", options));
    });
    return h("div", { class: "families", role: "radiogroup", "aria-label": "Game" }, families);
  };
}
