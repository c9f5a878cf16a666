// What TriPeaks and Pyramid share: 28 slots of one card each, in rows that overlap.
import { list } from "../lib/format.js";
import { t } from "../lib/words.js";
import { cardName, DECK_SIZE } from "./cards.js";
import { cardNews, kindsOf } from "./piles.js";
import { coveredBy, isFaceUp, usualCodes } from "./position.js";

export const SLOTS = Array.from({ length: 28 }, (_, n) => `slot${n + 1}`);

/** @param {Position} position @param {string} pile */
export const topCode = ({ piles }, pile) => piles[pile].at(-1)?.code ?? null;

/** The slots that hold a card with none on it. @param {Position} position */
export const uncovered = (position) =>
  SLOTS.filter((slot) => position.piles[slot].length && !coveredBy(position, slot).length);

/** @param {string[]} deck */
export const inSlots = (deck) => Object.fromEntries(SLOTS.map((slot, n) => [slot, [deck[n]]]));

/** @param {Board} board @returns {Codes} */
export function slotCodes(board) {
  const codes = usualCodes(board);
  board.slots?.forEach((code, n) => {
    codes[SLOTS[n]] = code ? [code === "?" ? null : code] : [];
  });
  return codes;
}

/** A tableau, given how far from the left each card of each row lies, in card widths. */
export class Tableau {
  /** @param {number[][]} offsets from the top row down */
  constructor(offsets) {
    const names = SLOTS.values();
    this.rows = offsets.map((at) => ({ at, piles: at.map(() => String(names.next().value)) }));
  }

  /** The rows of a plan. @param {number} x @param {number} step from one row to the next */
  plan(x, step) {
    return this.rows.map(({ piles, at }, row) => {
      return { piles, at: at.map((each) => each - at[0]), x: x + at[0], y: row * step };
    });
  }

  /** @param {Pick<PileKind, "title" | "shows" | "takesCards">} kind */
  rules(kind) {
    /** @type {Record<string, string[]>} */
    const covers = {};
    /** @type {Record<string, {row: number, place: number}>} */
    const places = {};
    this.rows.forEach(({ piles, at }, row) => {
      const next = this.rows[row + 1];
      piles.forEach((slot, n) => {
        covers[slot] = next?.piles.filter((_, m) => Math.abs(next.at[m] - at[n]) < 1) ?? [];
        places[slot] = { row: row + 1, place: n + 1 };
      });
    });
    /** @param {Position} position @param {string} slot */
    const describe = (position, slot) => {
      /** @param {string} pile */
      const face = (pile) =>
        cardName(isFaceUp(position, { pile, index: 0 }) ? topCode(position, pile) : null);
      const [{ row, place }, card] = [places[slot], face(slot)];
      const cards = list(coveredBy(position, slot).map(face));
      // Translators: "free" means that no card lies on it.
      if (!cards) return t("Row {row}, card {place}: {card}, free", { row, place, card });
      // Translators: cards names the one or two cards that lie on it.
      return t("Row {row}, card {place}: {card}, under {cards}", { row, place, card, cards });
    };
    /** @type {PileKind} */
    const slotKind = { ...kind, fan: "flat", vanishes: true, describe };
    return {
      homeWord: /** @type {const} */ ("cleared"),
      packSize: DECK_SIZE,
      covers,
      kinds: kindsOf(SLOTS, () => slotKind),
      /** @param {Position} position */
      home: ({ piles, base }) => (base ? SLOTS.filter((slot) => !piles[slot].length).length : 0),
    };
  }
}

/** @param {Position} position @param {string[]} tops piles besides the slots
 * @returns {Fact[]} */
export function slotNews(position, tops) {
  return [...uncovered(position), ...tops].flatMap((pile) => {
    const card = position.piles[pile].at(-1);
    return card?.code ? [[card, cardNews(card.code, pile)]] : [];
  });
}
