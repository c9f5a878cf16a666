import { svg } from "../lib/dom.js";
import { familyOf } from "../rules/games.js";
import { pip } from "./glyphs.js";

const [WIDTH, HEIGHT, MARGIN] = [120, 90, 5];
const SUITS_IN_TURN = "SHCD";

/** A game's table in small, for choosing by eye. It needs felt behind it. @param {Variant} variant */
export function tablePicture(variant) {
  const [top, lower] = familyOf(variant).sketch;
  const columns = lower.split(" ");
  const rows = lower.includes("/") ? lower.split("/") : null;
  const pitch = (WIDTH - 2 * MARGIN) / (rows ? rows[0].length / 2 : columns.length);
  const [width, height] = [pitch * 0.87, pitch * 1.22];

  /** @param {string} sign @param {number} x @param {number} y @param {number} nth */
  const card = (sign, x, y, nth, covered = false) => {
    if (sign === ".") return null;
    const box = { x, y, width, height, rx: 1.4, "stroke-width": 0.6 };
    if (sign === "_") return svg("rect", { ...box, fill: "#0002", stroke: "#fff6" });
    if (sign === "#") return svg("rect", { ...box, fill: "#9c2836", stroke: "#fffefa" });
    const suit = SUITS_IN_TURN[nth % 4];
    const ink = "DH".includes(suit) ? "#c81e2b" : "#1b2028";
    const [down, size] = covered ? [3.6, 5] : [height / 2, width * 0.66];
    const face = svg("rect", { ...box, fill: "#fffefa", stroke: "#0005" });
    return [face, pip(suit, x + width / 2, y + down, size, ink)];
  };
  /** @param {number} place */
  const left = (place) => MARGIN + (place + 0.065) * pitch;
  const topY = rows && rows.length < 4 ? HEIGHT - MARGIN - height - 8 : MARGIN;
  const topRow = [...top].map((sign, place) =>
    Array.from({ length: sign === "w" ? variant.draw : 1 }, (_, nth) =>
      card(sign, left(place + nth * 0.4), topY, place + nth),
    ),
  );
  const overlapping = rows?.map((row, down) =>
    [...row].map((sign, half) => {
      const y = MARGIN + down * 11.4 + (rows.length < 4 ? 6 : 0);
      return card(sign, left(half / 2), y, half + down * 2, down < rows.length - 1);
    }),
  );
  const inColumns = columns.map((column, place) => {
    let y = MARGIN + height + 6;
    return [...column].map((sign, nth) => {
      const drawn = card(
        sign,
        left(place),
        y,
        place * 3 + nth + variant.difficulty,
        nth < column.length - 1,
      );
      y += sign === "#" ? 4.5 : 7.5;
      return drawn;
    });
  });
  const attributes = {
    class: "table-picture",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    "aria-hidden": "true",
  };
  return svg("svg", attributes, topRow, overlapping ?? inColumns);
}
