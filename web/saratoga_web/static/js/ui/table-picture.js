// A table drawn as a picture, laid out at a phone's width so that a chat shows it legibly.

import { h } from "../lib/dom.js";
import { LANGUAGE, RIGHT_TO_LEFT } from "../lib/language.js";
import { dateLine, footnotes, namesOf, placeOf } from "./table-rows.js";

const [WIDTH, SCALE, MARGIN, GAP] = [400, 3, 18, 12];
const INNER = WIDTH - 2 * MARGIN;
const [RAIL, GOLD, PAPER, STRIPE] = ["#0f3d2e", "#f2c661", "#fffdf8", "#f0ebdc"];
const [INK, MUTED] = ["#1d2622", "#56625b"];

/** Scripts in which a line may break between any two letters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** A letter with its marks, or a number, with the punctuation that Japanese keeps on the same line. */
const UNBROKEN =
  /\p{Ps}?(?:\p{RI}{2}|\d[\d,:]{0,7}|.)(?:\u200d.|[\p{M}\p{EMod}\p{Pe}、。！？ー\u2069\s])*/gu;

/** @typedef {{size: number, colour: string, bold?: boolean}} Look */
/** `x` is measured from the side on which lines begin.
 * @typedef {Look & {text: string, x: number, width: number, atEnd?: boolean}} Cell */
/** @typedef {{fill: string, above: number, below: number, cells: Cell[]}} Band */

/** @param {import("./table-rows.js").Table<any>} table */
export function drawTable(table) {
  const canvas = h("canvas", { lang: LANGUAGE }); // Chinese and Japanese draw some letters differently.
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  let height = 0;
  const bands = bandsOf(table, pen).map((band) => {
    const lines = band.cells.map((cell) => wrap(pen, cell));
    const depths = band.cells.map((cell, index) => lines[index].length * leading(cell));
    const top = height;
    height += band.above + Math.max(0, ...depths) + band.below;
    return { ...band, lines, top };
  });
  [canvas.width, canvas.height] = [WIDTH * SCALE, height * SCALE];
  pen.scale(SCALE, SCALE);
  pen.textBaseline = "middle";
  pen.direction = RIGHT_TO_LEFT ? "rtl" : "ltr";
  for (const { fill, above, cells, lines, top } of bands) {
    pen.fillStyle = fill;
    pen.fillRect(0, top, WIDTH, height);
    cells.forEach((cell, index) => {
      pen.font = fontOf(cell);
      pen.fillStyle = cell.colour;
      pen.textAlign = cell.atEnd ? "end" : "start";
      const inset = cell.atEnd ? cell.x + cell.width : cell.x;
      const x = RIGHT_TO_LEFT ? WIDTH - inset : inset;
      lines[index].forEach((line, number) => {
        pen.fillText(line, x, top + above + (number + 0.5) * leading(cell));
      });
    });
  }
  return canvas;
}

/** @param {import("./table-rows.js").Table<any>} table @param {CanvasRenderingContext2D} pen
 * @returns {Band[]} */
function bandsOf(table, pen) {
  const { owner, title, rows } = table;
  const [names, places, results] = [namesOf(rows), rows.map(placeOf), rows.map(table.result)];
  const plain = { size: 17, colour: INK };
  pen.font = fontOf({ ...plain, bold: true });
  const [before, after] = [places, results].map((texts) => {
    const widest = Math.max(0, ...texts.map((text) => pen.measureText(text).width));
    return widest && Math.min(Math.ceil(widest) + GAP, 0.4 * INNER);
  });
  /** @param {string} fill @param {number} above @param {number} below @param {string} text @param {Look} look */
  const across = (fill, above, below, text, look) => {
    return { fill, above, below, cells: [{ ...look, text, x: MARGIN, width: INNER }] };
  };
  const body = rows.map((row, index) => {
    const look = { ...plain, bold: row.rank === 1 };
    const [x, width] = [MARGIN + before, INNER - before - after];
    const cells = [
      { ...look, text: places[index], x: MARGIN, width: before - GAP, colour: MUTED },
      { ...look, text: isolated(names[index]), x, width },
      { ...look, text: results[index], x: x + width + GAP, width: after - GAP, atEnd: true },
    ];
    return { fill: index % 2 ? STRIPE : PAPER, above: 5, below: 5, cells };
  });
  const small = { size: 14, colour: MUTED };
  return [
    across(RAIL, 16, 2, isolated(owner ?? "Saratoga"), { size: 22, colour: GOLD, bold: true }),
    across(RAIL, 0, 2, title, { size: 18, colour: PAPER, bold: true }),
    across(RAIL, 0, 14, dateLine(table), { ...small, colour: PAPER }),
    ...body,
    ...footnotes(table).map((note) => across(PAPER, 8, 0, note, small)),
    { fill: PAPER, above: 12, below: 0, cells: [] },
  ];
}

/** Keeps the `!` of `Bo!` at its own end. @param {string} name */
const isolated = (name) => (RIGHT_TO_LEFT ? `\u2068${name}\u2069` : name);

/** @param {Look} look */
const fontOf = ({ size, bold }) => `${bold ? 700 : 400} ${size}px system-ui, sans-serif`;

/** @param {Look} look */
const leading = ({ size }) => Math.round(size * 1.3);

/** Breaks between words, and within one that is too long, but never before a letter's marks.
 * @param {CanvasRenderingContext2D} pen @param {Cell} cell */
function wrap(pen, cell) {
  pen.font = fontOf(cell);
  const fits = (/** @type {string} */ text) => pen.measureText(text.trim()).width <= cell.width;
  const pieces = (cell.text.match(/\S+\s*/g) ?? []).flatMap((word) =>
    fits(word) && !UNSPACED.test(word) ? word : (word.match(UNBROKEN) ?? []),
  );
  /** @type {string[]} */
  const lines = [];
  for (const piece of pieces) {
    if (lines.length && fits(lines.at(-1) + piece)) lines[lines.length - 1] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}
