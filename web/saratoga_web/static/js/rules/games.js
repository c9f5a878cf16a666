// The catalogue of games. A family's rules and layout are in `families/`, its words in `guides/`.

import { t, tc } from "../lib/words.js";
import { rulesFor as canfield } from "./families/canfield.js";
import { rulesFor as canister } from "./families/canister.js";
import { rulesFor as freecell } from "./families/freecell.js";
import { rulesFor as klondike } from "./families/klondike.js";
import { rulesFor as pyramid } from "./families/pyramid.js";
import { rulesFor as spider } from "./families/spider.js";
import { rulesFor as tripeaks } from "./families/tripeaks.js";

/**
 * `sketch` is the family's table in small, for `art/table-picture.js`: a top row, and columns.
 * In it `#` is a card's back, `f` a face, `w` the waste, `_` an empty place and `.` a gap.
 * Overlapping rows are parted by `/` instead, and have a sign for every half of a card's width.
 * @type {{id: Variant["family"], title: string, sketch: [string, string],
 *   rulesFor: (variant: Variant) => Rules}[]}
 */
export const FAMILIES = [
  {
    id: "klondike",
    // Translators: the game that most people call Solitaire or Patience. Keep the names of games
    // short, and as players of your language know them; where they have no name of their own for
    // one, keep or transliterate the English.
    title: t("Klondike"),
    sketch: ["#w.____", "f #f ##f ###f ####f #####f ######f"],
    rulesFor: klondike,
  },
  {
    id: "spider",
    title: t("Spider"),
    sketch: ["f_.......#", "####f ###fff ####f ##ffff ###f #fffff ###ff ###f ##fff ###f"],
    rulesFor: spider,
  },
  {
    id: "freecell",
    title: t("FreeCell"),
    sketch: ["f_f___f_", "fffff ffff ffffff fffff fff fffff ffff ffff"],
    rulesFor: freecell,
  },
  {
    id: "tripeaks",
    title: t("TriPeaks"),
    sketch: ["..#.w..", "..#...#...#.../.#.#.#.#.#.#../f.f.f.f.f.f.f."],
    rulesFor: tripeaks,
  },
  {
    id: "pyramid",
    title: tc("name of a game", "Pyramid"),
    sketch: [
      "#w....",
      ".....f....../....f.f...../...f.f.f..../..f.f.f.f.../.f.f.f.f.f../f.f.f.f.f.f.",
    ],
    rulesFor: pyramid,
  },
  {
    id: "canfield",
    // Translators: the name of a game, also known as Demon.
    title: t("Canfield"),
    sketch: ["#w.f___", "#f . . fff f ffff ff"],
    rulesFor: canfield,
  },
  {
    id: "canister",
    // Translators: the name of a game.
    title: t("Canister"),
    sketch: ["..____..", "fffff fffff fffff fffff ffff ffff ffff ffff"],
    rulesFor: canister,
  },
];

/** @type {Variant[]} */
export const GAME_LIST = [
  {
    id: "klondike-1",
    title: t("Klondike Draw 1"),
    // Translators: the variant that turns one card at a time from the stock (not a tie). A short
    // tab.
    short: t("Draw 1"),
    family: "klondike",
    draw: 1,
    goal: 52,
    difficulty: 1,
    blurb: t("Easy. The solitaire that everybody knows."),
  },
  {
    id: "klondike-3",
    title: t("Klondike Draw 3"),
    // Translators: the variant that turns three cards at a time. A short tab.
    short: t("Draw 3"),
    family: "klondike",
    draw: 3,
    goal: 52,
    difficulty: 3,
    blurb: t("Tricky. The same game, three cards a turn."),
  },
  {
    id: "freecell",
    title: t("FreeCell"),
    family: "freecell",
    draw: 0,
    goal: 52,
    difficulty: 2,
    blurb: t("Moderate. All face up, with four cells to park in."),
  },
  {
    id: "canfield-1",
    title: t("Canfield Draw 1"),
    short: t("Draw 1"),
    family: "canfield",
    draw: 1,
    goal: 52,
    difficulty: 1,
    blurb: t("Easy. Quick and forgiving, on just four columns."),
  },
  {
    id: "canfield-3",
    title: t("Canfield Draw 3"),
    short: t("Draw 3"),
    family: "canfield",
    draw: 3,
    goal: 52,
    difficulty: 3,
    blurb: t("Tricky. The casino classic, three cards a turn."),
  },
  {
    id: "canister",
    title: t("Canister"),
    short: tc("variant of Canister", "Classic"),
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 2,
    blurb: t("Moderate. All face up, and any suit builds."),
  },
  {
    id: "american-canister",
    title: t("American Canister"),
    short: tc("variant of Canister", "American"),
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 3,
    blurb: t("Tricky. Colours alternate, and runs move whole."),
  },
  {
    id: "bucket",
    // Translators: the name of a variant of Canister.
    title: t("Bucket"),
    short: t("Bucket"),
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 4,
    blurb: t("Hard. One card at a time, so plan ahead."),
  },
  {
    id: "british-canister",
    title: t("British Canister"),
    short: tc("variant of Canister", "British"),
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 5,
    blurb: t("Fiendish. Only a King may fill a space."),
  },
  {
    id: "tripeaks",
    title: t("TriPeaks"),
    family: "tripeaks",
    draw: 1,
    goal: 28,
    difficulty: 1,
    blurb: t("Easy. One up or one down, as fast as you can tap."),
  },
  {
    id: "pyramid",
    title: tc("name of a game", "Pyramid"),
    family: "pyramid",
    draw: 1,
    goal: 28,
    difficulty: 2,
    blurb: t("Moderate. Clear it in pairs that make 13."),
  },
  {
    id: "spider-1",
    title: t("Spider One Suit"),
    short: t("One suit"),
    family: "spider",
    draw: 10,
    goal: 104,
    difficulty: 2,
    blurb: t("Moderate. Ten columns, and all spades."),
  },
  {
    id: "spider-2",
    title: t("Spider Two Suits"),
    short: t("Two suits"),
    family: "spider",
    draw: 10,
    goal: 104,
    difficulty: 4,
    blurb: t("Hard. A long game: only runs in one suit move."),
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
