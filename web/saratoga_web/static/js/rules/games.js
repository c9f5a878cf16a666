// The catalogue of games. A family's rules, layout and guide are one module.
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
    title: "Klondike",
    sketch: ["#w.____", "f #f ##f ###f ####f #####f ######f"],
    rulesFor: klondike,
  },
  {
    id: "spider",
    title: "Spider",
    sketch: ["f_.......#", "####f ###fff ####f ##ffff ###f #fffff ###ff ###f ##fff ###f"],
    rulesFor: spider,
  },
  {
    id: "freecell",
    title: "FreeCell",
    sketch: ["f_f___f_", "fffff ffff ffffff fffff fff fffff ffff ffff"],
    rulesFor: freecell,
  },
  {
    id: "tripeaks",
    title: "TriPeaks",
    sketch: ["..#.w..", "..#...#...#.../.#.#.#.#.#.#../f.f.f.f.f.f.f."],
    rulesFor: tripeaks,
  },
  {
    id: "pyramid",
    title: "Pyramid",
    sketch: [
      "#w....",
      ".....f....../....f.f...../...f.f.f..../..f.f.f.f.../.f.f.f.f.f../f.f.f.f.f.f.",
    ],
    rulesFor: pyramid,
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
    short: "Draw 1",
    family: "klondike",
    draw: 1,
    goal: 52,
    difficulty: 1,
    blurb: "Easy. The solitaire that everybody knows.",
  },
  {
    id: "klondike-3",
    title: "Klondike Draw 3",
    short: "Draw 3",
    family: "klondike",
    draw: 3,
    goal: 52,
    difficulty: 3,
    blurb: "Tricky. The same game, three cards a turn.",
  },
  {
    id: "freecell",
    title: "FreeCell",
    family: "freecell",
    draw: 0,
    goal: 52,
    difficulty: 2,
    blurb: "Moderate. All face up, with four cells to park in.",
  },
  {
    id: "canfield-1",
    title: "Canfield Draw 1",
    short: "Draw 1",
    family: "canfield",
    draw: 1,
    goal: 52,
    difficulty: 1,
    blurb: "Easy. Quick and forgiving, on just four columns.",
  },
  {
    id: "canfield-3",
    title: "Canfield Draw 3",
    short: "Draw 3",
    family: "canfield",
    draw: 3,
    goal: 52,
    difficulty: 3,
    blurb: "Tricky. The casino classic, three cards a turn.",
  },
  {
    id: "canister",
    title: "Canister",
    short: "Classic",
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 2,
    blurb: "Moderate. All face up, and any suit builds.",
  },
  {
    id: "american-canister",
    title: "American Canister",
    short: "American",
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 3,
    blurb: "Tricky. Colours alternate, and runs move whole.",
  },
  {
    id: "bucket",
    title: "Bucket",
    short: "Bucket",
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 4,
    blurb: "Hard. One card at a time, so plan ahead.",
  },
  {
    id: "british-canister",
    title: "British Canister",
    short: "British",
    family: "canister",
    draw: 0,
    goal: 52,
    difficulty: 5,
    blurb: "Fiendish. Only a King may fill a space.",
  },
  {
    id: "tripeaks",
    title: "TriPeaks",
    family: "tripeaks",
    draw: 1,
    goal: 28,
    difficulty: 1,
    blurb: "Easy. One up or one down, as fast as you can tap.",
  },
  {
    id: "pyramid",
    title: "Pyramid",
    family: "pyramid",
    draw: 1,
    goal: 28,
    difficulty: 2,
    blurb: "Moderate. Clear it in pairs that make 13.",
  },
  {
    id: "spider-1",
    title: "Spider One Suit",
    short: "One suit",
    family: "spider",
    draw: 10,
    goal: 104,
    difficulty: 2,
    blurb: "Moderate. Ten columns, and all spades.",
  },
  {
    id: "spider-2",
    title: "Spider Two Suits",
    short: "Two suits",
    family: "spider",
    draw: 10,
    goal: 104,
    difficulty: 4,
    blurb: "Hard. A long game: only runs in one suit move.",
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
