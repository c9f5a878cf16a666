// Suits and ranks are paths rather than text, so that cards look the same on every device.
import { svg } from "../lib/dom.js";

/** @param {number} x @param {number} y @param {number} rx @param {number} [ry] */
export const oval = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 1 ${2 * rx} 0a${rx} ${ry} 0 1 1 ${-2 * rx} 0Z`;

/** @type {Record<string, string>} Filled, 100 units tall, centred on the origin. */
const SUIT_PATHS = {
  C: `${oval(0, -27, 22)}${oval(-26, 10, 22)}${oval(26, 10, 22)}
    M0-14L14-4L4 14C5 32 9 42 17 49H-17C-9 42-5 32-4 14L-14-4Z`,
  D: "M0-51Q18-22 40 0Q18 22 0 51Q-18 22-40 0Q-18-22 0-51Z",
  H: `M0 48C-10 30-47 8-47-19C-47-35-36-45-23-45C-12-45-3-38 0-26C3-38 12-45 23-45
    C36-45 47-35 47-19C47 8 10 30 0 48Z`,
  S: `M0-51C10-32 44-14 44 11C44 24 35 32 25 32C16 32 8 27 4 20C5 33 9 42 17 49H-17
    C-9 42-5 33-4 20C-8 27-16 32-25 32C-35 32-44 24-44 11C-44-14-10-32 0-51Z`,
};

/** @type {Record<string, string>} Stroked, about 14 units wide and 20 tall. */
const RANK_PATHS = {
  A: "M0 20L7.5 0L15 20M2.6 14H12.4",
  2: "M1 5.2C1 2 3.6 0 7 0S13 2 13 5.4C13 11 2 14 1 20H13.5",
  3: "M1.5 0H12.5L6 8C10.5 7.6 13.3 10 13.3 13.8S10.5 20 7 20C4 20 1.8 18.7 .7 16.5",
  4: "M10.8 20V0L0 14.5H14.8",
  5: "M12.5 0H3L1.8 9C3.2 7.8 5 7.3 7 7.3C10.7 7.3 13.3 9.8 13.3 13.5S10.6 20 6.8 20Q2.8 20 .8 17",
  6: `M11.6 1.1Q10 0 7.8 0C3 0 .8 4.5 .8 11V13.8${oval(7, 13.8, 6.2)}`,
  7: "M.5 0H13.5C9 6 6.3 12.5 5.5 20",
  8: oval(7, 4.6, 5.3, 4.6) + oval(7, 14.6, 6.3, 5.4),
  9: `M2.4 18.9Q4 20 6.2 20C11 20 13.2 15.5 13.2 9V6.2${oval(7, 6.2, 6.2)}`,
  T: `M-.5 2.6L3 0V20${oval(14.4, 10, 5.6, 10)}`,
  J: "M5.5 0H12V14C12 18 9.8 20 6.5 20S1 18 1 14.8",
  Q: `${oval(7.8, 10, 7.6, 10)}M8.8 14L16 21`,
  K: "M1 0V20M13 0L1 12.5M5.6 8.4L14 20",
  "?": "M1.4 4.8C1.4 1.8 3.8 0 7 0S12.6 1.8 12.6 4.8C12.6 9.2 7 8.8 7 13.6M7 19.8V20",
};

/** A suit sign centred on (x, y).
 * @param {string} suit @param {number} x @param {number} y @param {number} size */
export function pip(suit, x, y, size, fill = "currentColor") {
  return svg("path", {
    d: SUIT_PATHS[suit],
    fill,
    transform: `translate(${x} ${y}) scale(${size / 100})`,
  });
}

/** A rank with its top left at (x, y).
 * @param {string} rank @param {number} x @param {number} y @param {number} height */
export function rankGlyph(rank, x, y, height) {
  // The tallest are condensed, to stay within the half of a card that a fanned waste shows.
  const across = Math.min(height / 20, rank === "T" ? 1.8 : 2.25);
  return svg("path", {
    d: RANK_PATHS[rank],
    class: "rank",
    transform: `translate(${x} ${y}) scale(${across} ${height / 20})`,
  });
}
