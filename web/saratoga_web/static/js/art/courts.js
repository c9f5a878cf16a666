// The three portraits, on a panel 84 wide and 96 tall whose origin is the middle of its top edge.
import { svg } from "../lib/dom.js";
import { oval, pip } from "./glyphs.js";

const SUIT = "currentColor";
const GOLD = "#e3ae3d";
const CREAM = "#fffaf0";
const INK = "#33282a";
const LIPS = "#b8433f";

/** @type {Record<string, {skin: string, hair: string}>} Each suit is its own family. */
const LOOKS = {
  C: { skin: "#c98f62", hair: "#3d2a22" },
  D: { skin: "#f6d3b0", hair: "#c0702c" },
  H: { skin: "#f1c6a0", hair: "#6e4127" },
  S: { skin: "#e6b78c", hair: "#4a4e63" },
};

/** @param {string} d @param {string} fill */
const shape = (d, fill) => svg("path", { d, fill });

/** @param {string} d */
const line = (d, stroke = INK, width = 1.1) =>
  svg("path", { d, fill: "none", stroke, "stroke-width": width, "stroke-linecap": "round" });

/** @param {string} skin */
const head = (skin) => [
  shape("M-13.5 28H13.5V44C13.5 54 7 61 0 61S-13.5 54-13.5 44Z", skin),
  shape(oval(-8.6, 48, 2.8, 2) + oval(8.6, 48, 2.8, 2), "#d9604f44"),
  shape(oval(-5.8, 41.5, 1.5, 1.8) + oval(5.8, 41.5, 1.5, 1.8), INK),
  line("M-9 37.6Q-6 35.8-3.2 37.2M9 37.6Q6 35.8 3.2 37.2"),
  line("M.4 42L-1.6 48H1", "#33282a88", 0.9),
];

/** @type {Record<string, (suit: string, skin: string, hair: string) => Child>} */
const PORTRAITS = {
  K: (suit, skin) => [
    shape("M-16 29C-23 40-25 54-20 64H20C25 54 23 40 16 29Z", "#b9b4ae"),
    shape("M-40 96C-40 76-28 67-13 63H13C28 67 40 76 40 96Z", SUIT),
    shape("M-13 62C-21 64-27 67-31 71L-15 96H15L31 71C27 67 21 64 13 62Z", CREAM),
    line("M-23 71v3M-16 77v3M-15 87v3M23 71v3M16 77v3M15 87v3", INK, 1.8),
    shape("M-11 64H11L9 96H-9Z", GOLD),
    head(skin),
    shape(
      "M-13.5 45C-11 53-6 50 0 50S11 53 13.5 45C17 60 9 72 0 77C-9 72-17 60-13.5 45Z",
      "#d8d4cd",
    ),
    shape("M0 50C-4 48-8 52-12 55C-7 57-2 55 0 53C2 55 7 57 12 55C8 52 4 48 0 50Z", "#8f8a86"),
    line("M-2.4 57.4H2.4", LIPS, 1.4),
    shape("M-15 22C-15 8 15 8 15 22Z", SUIT),
    shape("M-17 32L-22 12L-10 21L0 7L10 21L22 12L17 32Z", GOLD),
    shape(oval(-22, 11, 2.4) + oval(0, 6.5, 2.6) + oval(22, 11, 2.4), GOLD),
    shape(oval(-10, 27.5, 1.7) + oval(0, 27, 2.4) + oval(10, 27.5, 1.7), SUIT),
    pip(suit, 0, 86, 12),
  ],
  Q: (suit, skin, hair) => [
    shape("M0 19C-17 19-21 33-21 45S-29 64-24 76H24C29 64 21 57 21 45S17 19 0 19Z", hair),
    shape("M-37 96C-37 80-28 72-14 69H14C28 72 37 80 37 96Z", SUIT),
    shape("M-5 56H5V65L17 70C13 79 6 82 0 82S-13 79-17 70L-5 65Z", skin),
    line("M-18 70.5C-14 80-6 83 0 83S14 80 18 70.5", GOLD, 3),
    line("M-26 82L-23 95M26 82L23 95", GOLD, 1.6),
    shape([-7, -3.7, 0, 3.7, 7].map((x) => oval(x, 72 - (x * x) / 11, 1.6)).join(""), CREAM),
    head(skin),
    shape("M0 28C-3 34-9 35-15 41V26H15V41C9 35 3 34 0 28Z", hair),
    shape("M-3.8 53Q-1.6 51 0 52Q1.6 51 3.8 53Q0 57-3.8 53Z", LIPS),
    shape(oval(-14.5, 51, 1.8, 2.6) + oval(14.5, 51, 1.8, 2.6), GOLD),
    shape("M-14 27L-18 14L-11 19L-8 11L-4 17L0 8L4 17L8 11L11 19L18 14L14 27Q0 23-14 27Z", GOLD),
    shape(oval(-18, 13, 1.8) + oval(0, 7, 2.1) + oval(18, 13, 1.8) + oval(0, 21, 2), SUIT),
    pip(suit, 0, 90.5, 8.5, CREAM),
  ],
  J: (suit, skin, hair) => [
    shape("M-16 28C-20 38-21 48-18 55Q-14 58-9 55H9Q14 58 18 55C21 48 20 38 16 28Z", hair),
    shape("M-37 96C-37 78-26 70-11 66H11C26 70 37 78 37 96Z", SUIT),
    line("M-21 74L-24 94M-29 81L-31 94M21 74L24 94M29 81L31 94", GOLD, 2.4),
    shape("M-5.5 56H5.5V68H-5.5Z", skin),
    shape("M0 68L-7 62L-17 68L-8 77L0 70L8 77L17 68L7 62Z", CREAM),
    head(skin),
    shape("M-14 28H14V37C9 34 6 33 4 31C0 35-8 34-14 37Z", hair),
    line("M-3.6 53Q.5 55.8 4.2 52.4", LIPS, 1.4),
    shape("M6 24C8 10 20 4 34 6C31 16 22 24 6 24Z", GOLD),
    line("M8 23Q18 12 30 8.5", CREAM, 0.9),
    shape("M-17 29C-29 24-22 12-4 13C10 13 20 20 17 29Z", SUIT),
    line("M-16 29.5Q0 26 16 29.5", GOLD, 3.4),
    pip(suit, 0, 86, 13, CREAM),
  ],
};

/** @param {string} code a Jack, Queen or King */
export function portrait([rank, suit]) {
  const { skin, hair } = LOOKS[suit];
  return [
    svg("path", { d: "M-42 96V30Q-42 0 0 0T42 30V96Z", fill: SUIT, opacity: 0.1 }),
    PORTRAITS[rank](suit, skin, hair),
  ];
}
