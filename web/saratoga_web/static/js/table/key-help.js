import { h } from "../lib/dom.js";
import { isCell, isColumn, isFoundation } from "../rules/piles.js";
import { openDialog } from "../ui/dialog.js";

/** The keys that this game has a use for. @param {Rules} rules */
export function openKeyHelp({ piles, gesture, canFinish, describeMove }) {
  const twice = "Twice: its best move";
  const columns = piles.filter(isColumn).length;
  /** @typedef {[keys: string[], effect: string, applies?: boolean][]} Keys */
  /** @type {Keys} */
  const carrying = [
    [
      columns > 9 ? ["1 – 9", "0"] : [`1 – ${columns}`],
      `Pick up a column, or put cards on it. ${twice}`,
    ],
    [["W"], `Pick up the waste. ${twice}`, piles.includes("waste")],
    [["R"], `Pick up the reserve. ${twice}`, piles.includes("reserve")],
    [[..."QWER"], `Pick up from a cell, or put a card in it. ${twice}`, piles.some(isCell)],
    [["C"], "Put a card in the first free cell", piles.some(isCell)],
    [["F"], "Send a card to its foundation", piles.some(isFoundation)],
    [["← →"], "Move between piles"],
    [["↑ ↓"], "Change row, or hold more or fewer cards"],
    [["Space"], "Pick up, or put down"],
    [["Enter"], "Make the best move for this pile"],
    [["Esc"], "Put the cards back"],
  ];
  /** @type {Keys} */
  const pressing = [
    [
      ["A", "2 – 9", "0", "J", "Q", "K"],
      "Press the free card of that rank. If there are several, go to the next",
    ],
    [["← →"], "Move between free cards"],
    [["↑ ↓"], "Change row, to covered cards too"],
    [["Space", "Enter"], gesture === "pair" ? "Choose this card, or pair it" : "Play this card"],
    [["Esc"], "Let go of the chosen card", gesture === "pair"],
  ];
  /** @type {Keys} */
  const keys = [
    ...(gesture === "carry" ? carrying : pressing),
    [["S"], describeMove("S").slice(0, -1), piles.includes("stock")],
    [["U", "Z"], "Undo"],
    [["H"], "Hint"],
    [["A"], "Finish the game, once all can go home", Boolean(canFinish)],
    [["?"], "This list"],
  ];
  const rows = keys.map(([names, effect, applies = true]) => {
    const caps = names.map((name) => h("kbd", { translate: "no" }, name));
    return applies && [h("dt", "", caps), h("dd", "", effect)];
  });
  openDialog("Keyboard", h("dl", "keys", rows));
}
