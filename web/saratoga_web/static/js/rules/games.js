// The catalogue of games. A family's rules, layout and guide are one module.
import { rulesFor as canfield } from "./families/canfield.js";
import { rulesFor as canister } from "./families/canister.js";
import { rulesFor as freecell } from "./families/freecell.js";
import { rulesFor as klondike } from "./families/klondike.js";

/**
 * `sketch` is the family's table in small, for `art/table-picture.js`: a top row, and columns.
 * In it `#` is a card's back, `f` a face, `w` the waste, `_` an empty place and `.` a gap.
 * @type {{id: Variant["family"], title: string, sketch: [string, string],
 *   rulesFor: (variant: Variant) => Rules}[]}
 */
export const FAMILIES = [
  {
    id: "klondike",
    title: "Klondike",
    sketch: ["#w.____", "f #f ##f ###f ####f #####f ######f"],
    rulesFor: klondike,
  },
  {
    id: "freecell",
    title: "FreeCell",
    sketch: ["f_f___f_", "fffff ffff ffffff fffff fff fffff ffff ffff"],
    rulesFor: freecell,
  },
  {
    id: "canfield",
    title: "Canfield",
    sketch: ["#w.f___", "#f . . fff f ffff ff"],
    rulesFor: canfield,
  },
  {
    id: "canister",
    title: "Canister",
    sketch: ["..____..", "fffff fffff fffff fffff ffff ffff ffff ffff"],
    rulesFor: canister,
  },
];

/** @type {Variant[]} */
export const GAME_LIST = [
  {
    id: "klondike-1",
    title: "Klondike Draw 1",
    family: "klondike",
    draw: 1,
    difficulty: 1,
    blurb: "Easy. The solitaire that everybody knows.",
  },
  {
    id: "klondike-3",
    title: "Klondike Draw 3",
    family: "klondike",
    draw: 3,
    difficulty: 3,
    blurb: "Tricky. The same game, three cards a turn.",
  },
  {
    id: "freecell",
    title: "FreeCell",
    family: "freecell",
    draw: 0,
    difficulty: 2,
    blurb: "Moderate. All face up, with four cells to park in.",
  },
  {
    id: "canfield-1",
    title: "Canfield Draw 1",
    family: "canfield",
    draw: 1,
    difficulty: 1,
    blurb: "Easy. Quick and forgiving, on just four columns.",
  },
  {
    id: "canfield-3",
    title: "Canfield Draw 3",
    family: "canfield",
    draw: 3,
    difficulty: 3,
    blurb: "Tricky. The casino classic, three cards a turn.",
  },
  {
    id: "canister",
    title: "Canister",
    family: "canister",
    draw: 0,
    difficulty: 2,
    blurb: "Moderate. All face up, and any suit builds.",
  },
  {
    id: "american-canister",
    title: "American Canister",
    family: "canister",
    draw: 0,
    difficulty: 3,
    blurb: "Tricky. Colours alternate, and runs move whole.",
  },
  {
    id: "bucket",
    title: "Bucket",
    family: "canister",
    draw: 0,
    difficulty: 4,
    blurb: "Hard. One card at a time, so plan ahead.",
  },
  {
    id: "british-canister",
    title: "British Canister",
    family: "canister",
    draw: 0,
    difficulty: 5,
    blurb: "Fiendish. Only a King may fill a space.",
  },
];

export const GAMES = Object.fromEntries(GAME_LIST.map((game) => [game.id, game]));
export const BEGINNERS_GAME = "klondike-1";

/** @param {Variant} variant */
export function familyOf(variant) {
  return FAMILIES.filter(({ id }) => id === variant.family)[0];
}

/** @param {string} id a game's */
export function rulesOf(id) {
  return familyOf(GAMES[id]).rulesFor(GAMES[id]);
}
