import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { isCell, isColumn, isFoundation } from "../rules/piles.js";
import { openDialog } from "../ui/dialog.js";

/** The keys that this game has a use for. @param {Rules} rules */
export function openKeyHelp({ piles, gesture, canFinish, describeMove }) {
  const columns = piles.filter(isColumn).length;
  // Translators: the space bar, as its key is called.
  const space = t("Space");
  // Translators: the key.
  const enter = t("Enter");
  /** @typedef {[keys: string[], effect: string, applies?: boolean][]} Keys */
  /** @type {Keys} */
  const carrying = [
    [
      columns > 9 ? ["1 – 9", "0"] : [`1 – ${columns}`],
      t("Pick up a column, or put cards on it. Twice: its best move"),
    ],
    [["W"], t("Pick up the waste. Twice: its best move"), piles.includes("waste")],
    [["R"], t("Pick up the reserve. Twice: its best move"), piles.includes("reserve")],
    [
      [..."QWER"],
      t("Pick up from a cell, or put a card in it. Twice: its best move"),
      piles.some(isCell),
    ],
    [["C"], t("Put a card in the first free cell"), piles.some(isCell)],
    [["F"], t("Send a card to its foundation"), piles.some(isFoundation)],
    [["← →"], t("Move between piles")],
    [["↑ ↓"], t("Change row, or hold more or fewer cards")],
    [[space], t("Pick up, or put down")],
    [[enter], t("Make the best move for this pile")],
    [["Esc"], t("Put the cards back")],
  ];
  /** @type {Keys} */
  const pressing = [
    [
      ["A", "2 – 9", "0", "J", "Q", "K"],
      t("Press the free card of that rank. If there are several, go to the next"),
    ],
    [["← →"], t("Move between free cards")],
    [["↑ ↓"], t("Change row, to covered cards too")],
    [[space, enter], gesture === "pair" ? t("Choose this card, or pair it") : t("Play this card")],
    [["Esc"], t("Let go of the chosen card"), gesture === "pair"],
  ];
  /** @type {Keys} */
  const keys = [
    ...(gesture === "carry" ? carrying : pressing),
    [["S"], describeMove("S").replace(/\p{Sentence_Terminal}$/u, ""), piles.includes("stock")],
    [["U", "Z"], t("Undo")],
    [["H"], t("Hint")],
    [["P"], t("Pause, in practice")],
    [["A"], t("Finish the game, once all can go home"), Boolean(canFinish)],
    [["?"], t("This list")],
  ];
  const rows = keys.map(([names, effect, applies = true]) => {
    const caps = names.map((name) => h("kbd", { translate: "no", dir: "ltr" }, name));
    return applies && [h("dt", "", caps), h("dd", "", effect)];
  });
  openDialog(t("Keyboard"), h("dl", "keys", rows));
}
