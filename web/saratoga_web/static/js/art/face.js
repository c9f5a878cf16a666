import { h, svg } from "../lib/dom.js";
import { rankOf, WITHHELD } from "../rules/cards.js";
import { portrait } from "./courts.js";
import { oval, pip, rankGlyph } from "./glyphs.js";

/** @type {Record<string, [number[], number[]]>} Heights from 0 to 1: side pairs, then centre. */
const PIP_ROWS = {
  2: [[], [0.1, 0.9]],
  3: [[], [0, 0.5, 1]],
  4: [[0.1, 0.9], []],
  5: [[0.1, 0.9], [0.5]],
  6: [[0, 0.5, 1], []],
  7: [[0, 0.5, 1], [0.25]],
  8: [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  9: [[0, 1 / 3, 2 / 3, 1], [0.5]],
  T: [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
};

/** @typedef {[x: number, y: number, size: number]} Placing */

/** @typedef {"full" | "compact" | "bold" | "large"} Print how large a card's rank and suit are */

/** @type {Record<Print, {rank: Placing, sign: Placing}>} */
const STRIPS = {
  full: { rank: [9, 6.5, 17], sign: [84, 15, 20.5] },
  compact: { rank: [10, 8, 26], sign: [77, 21, 31] },
  bold: { rank: [10, 9, 41], sign: [77, 29, 39] },
  large: { rank: [9, 9, 52], sign: [76, 35, 44] },
};

const PLACE_MARKS = {
  redeal: "M68 58A22 22 0 1 0 72 72M69 44V59H54",
  cell: oval(50, 70, 15),
  turn: "M72 70H28M45 52L27 70L45 88",
  spent: "M35 55L65 85M65 55L35 85",
};

/** @param {Child[]} parts */
const canvas = (...parts) => svg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, parts);

/**
 * A card's face. Rank and suit share the top strip, which is all that a column leaves showing.
 * @param {string} code
 * @param {Print} print `compact` has one sign in place of the pips, and larger ones no portrait
 */
export function cardFace(code, print) {
  const strip = STRIPS[print];
  if (code === WITHHELD) return withheldFace(strip.rank);
  const [rank, suit] = code;
  const sign = svg("g", "sign", pip(suit, ...strip.sign));
  const face = canvas(rankGlyph(rank, ...strip.rank), sign, svg("g", "body", body(code, print)));
  face.classList.add("face", `print-${print}`, `suit-${suit}`);
  return face;
}

/** @param {Placing} index */
function withheldFace(index) {
  const face = canvas(rankGlyph("?", ...index), svg("g", "body", rankGlyph("?", 35, 58, 43)));
  face.classList.add("withheld-face");
  return face;
}

/** @param {string} code @param {Print} print */
function body(code, print) {
  const [rank, suit] = code;
  if (print === "large") return pip(suit, 50, 103, 58);
  if (print === "bold") return pip(suit, 50, 98, 60);
  const compact = print === "compact";
  if (rankOf(code) > 9) {
    const transform = compact ? "translate(50 42) scale(.97)" : "translate(50 30) scale(1.07)";
    return svg("g", { transform }, portrait(code));
  }
  if (compact) return pip(suit, 50, 90, 66);
  if (rank === "A") {
    const halo = { d: oval(50, 80, 37), class: "halo" };
    return [svg("path", halo), pip(suit, 50, 79, 48)];
  }
  const [pairs, singles] = PIP_ROWS[rank];
  const size = pairs.length < 4 ? 25 : 22;
  /** @param {number} x @param {number} row */
  const place = (x, row) => pip(suit, x, 45 + row * 73, size);
  return [pairs.map((row) => [place(27, row), place(73, row)]), singles.map((r) => place(50, r))];
}

/** The mark on an empty foundation: the card that starts it.
 * @param {string} suit @param {string} base */
export function foundationMark(suit, base) {
  return canvas(base && rankGlyph(base, base === "T" ? 36 : 40, 30, 28), pip(suit, 50, 92, 40));
}

/** The mark on a foundation that may or may not be empty. */
export function withheldMark() {
  return canvas(rankGlyph("?", 35, 48, 43));
}

/** The mark on another empty place. @param {keyof typeof PLACE_MARKS} name */
export function placeMark(name) {
  return canvas(svg("path", { class: "rank", d: PLACE_MARKS[name] }));
}

/** A card outside any table, for illustrations. @param {string | null} code null for its back */
export function looseCard(code, compact = false) {
  const face = code && cardFace(code, compact ? "compact" : "full");
  return h("span", code ? "card loose" : "card loose down", face);
}

/** @param {(string | null)[]} codes */
export function cardFan(codes) {
  const cards = codes.map((code) => looseCard(code));
  cards.forEach((card, index) => {
    card.style.setProperty("--turn", String(index - (codes.length - 1) / 2));
  });
  return h("div", { class: "fan", "aria-hidden": "true" }, cards);
}
