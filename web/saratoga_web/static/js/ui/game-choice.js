// Games are offered by family. This device remembers the last game chosen, and the last of each family.
import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { BEGINNERS_GAME, FAMILIES, familyOf, GAME_LIST, GAMES } from "../rules/games.js";

/** @param {string} family */
export const variantsOf = (family) => GAME_LIST.filter((game) => game.family === family);

/** The game last chosen on this device. */
export function favouriteGame() {
  return GAMES[device.get("game")] ?? GAMES[BEGINNERS_GAME];
}

/** The variant last chosen on this device, or else the gentlest. @param {string} family */
export function favouriteOf(family) {
  const variants = variantsOf(family);
  const chosen = [favouriteGame().id, device.get("variants")?.[family]];
  return chosen.map((id) => GAMES[id]).find((game) => variants.includes(game)) ?? variants[0];
}

/** @param {Variant} game */
export function rememberGame(game) {
  const before = favouriteGame();
  const latest = { [before.family]: before.id, [game.family]: game.id };
  device.set("variants", { ...device.get("variants"), ...latest });
  device.set("game", game.id);
}

/** Links to the same page for each family, and for each variant of the current one.
 * @param {Variant} current @param {(id: string) => string} pathFor */
export function gameTabs(current, pathFor) {
  /** @param {Variant} game @param {Child} label */
  const tab = (game, label) => {
    const onclick = () => rememberGame(game);
    const here = game.id === current.id && "page";
    return h("a", { href: pathFor(game.id), "aria-current": here, onclick }, label);
  };
  const families = FAMILIES.map(({ id, title }) =>
    tab(id === current.family ? current : favouriteOf(id), title),
  );
  const variants = variantsOf(current.family).map((game) => tab(game, game.short));
  const group = { class: "variants", role: "group", "aria-label": familyOf(current).title };
  return h(
    "nav",
    { class: "game-tabs", "aria-label": t("Games") },
    h("div", "tabs", families),
    variants.length > 1 && h("div", group, variants),
  );
}

/** A form's field for one game.
 * @param {string} label @param {string} chosen @param {(id: string) => unknown} onChange */
export function gameChooser(label, chosen, onChange) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => onChange(target.value);
  const groups = FAMILIES.map((family) => {
    const options = variantsOf(family.id).map(({ id, title }) =>
      h("option", { value: id, selected: id === chosen }, title),
    );
    return options.length > 1 ? h("optgroup", { label: family.title }, options) : options;
  });
  return h("label", "field", label, h("select", { onchange, "aria-label": label }, groups));
}
