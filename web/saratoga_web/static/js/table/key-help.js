import { h } from "../lib/dom.js";
import { isCell, isColumn } from "../rules/piles.js";
import { openDialog } from "../ui/dialog.js";

/** The keys that this game has a use for. @param {Rules} rules */
export function openKeyHelp({ piles }) {
  const twice = "Twice: its best move";
  /** @type {[keys: string[], effect: string, applies?: boolean][]} */
  const keys = [
    [[`1 – ${piles.filter(isColumn).length}`], `Pick up a column, or put cards on it. ${twice}`],
    [["W"], `Pick up the waste. ${twice}`, piles.includes("waste")],
    [["R"], `Pick up the reserve. ${twice}`, piles.includes("reserve")],
    [[..."QWER"], `Pick up from a cell, or put a card in it. ${twice}`, piles.some(isCell)],
    [["C"], "Put a card in the first free cell", piles.some(isCell)],
    [["S"], "Turn the stock", piles.includes("stock")],
    [["F"], "Send a card to its foundation"],
    [["← →"], "Move between piles"],
    [["↑ ↓"], "Change row, or hold more or fewer cards"],
    [["Space"], "Pick up, or put down"],
    [["Enter"], "Make the best move for this pile"],
    [["Esc"], "Put the cards back"],
    [["U", "Z"], "Undo"],
    [["H"], "Hint"],
    [["A"], "Finish the game, once all can go home"],
    [["?"], "This list"],
  ];
  const rows = keys.map(([names, effect, applies = true]) => {
    const caps = names.map((name) => h("kbd", { translate: "no" }, name));
    return applies && [h("dt", "", caps), h("dd", "", effect)];
  });
  openDialog("Keyboard", h("dl", "keys", rows));
}
