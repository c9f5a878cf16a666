// The table's less frequent commands.
import { h } from "../lib/dom.js";
import { copyDealLink, playAgain, raceOnDeal } from "../play/next-steps.js";
import { GAMES } from "../rules/games.js";
import { button, linkButton } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog } from "../ui/dialog.js";
import { openNumberedDeal } from "../ui/new-race.js";
import { isPractice, raceCaption } from "../ui/race-words.js";
import { openSettings } from "../ui/settings-dialog.js";

/** @typedef {import("../play/session.js").Session} Session */

const KEYS = [
  ["1 – 8", "Pick up a column, or put cards on it. Twice: its best move"],
  ["W  R", "Pick up the waste or the reserve. Twice: its best move"],
  ["S", "Turn the stock"],
  ["F", "Send a card to its foundation"],
  ["← →", "Move between piles"],
  ["↑ ↓", "Change row, or hold more or fewer cards"],
  ["Space", "Pick up, or put down"],
  ["Enter", "Make the best move for this pile"],
  ["Esc", "Put the cards back"],
  ["U  Z", "Undo"],
  ["H", "Hint"],
  ["A", "Finish the game, once all can go home"],
  ["?", "This list"],
];

export function openKeyHelp() {
  const rows = KEYS.map(([keys, effect]) => [
    h(
      "dt",
      "",
      keys.split("  ").map((key) => h("kbd", "", key)),
    ),
    h("dd", "", effect),
  ]);
  openDialog("Keyboard", h("dl", "keys", rows));
}

/** @param {Game} game */
async function openRules(game) {
  const { illustratedRules } = await import("../guide/rules.js");
  const more = h("a", { href: `/how/${game.id}`, target: "_blank" }, "Tips and questions");
  openDialog(`How to play ${game.title}`, illustratedRules(game), h("p", "", more));
}

/** @param {Session} session */
export async function giveUp(session) {
  const { race } = session;
  let cost = "Your game ends here.";
  if (race.kind === "daily") cost = "This ends your one ranked attempt. You can retry unranked.";
  else if (race.seats > 1) cost = "Your game ends here, and you are placed by your cards home.";
  const advice = "You could also undo to the start, from the menu, and try another way.";
  if (await confirmed("Give up?", `${cost} ${advice}`, "Resign", "danger")) await session.resign();
}

/** Ends a solo game for the sake of another, asking first if there is anything to lose.
 * @param {Session} session @param {string} question @param {string} yes */
async function abandon(session, question, yes) {
  const begun = session.playing && session.seat.seq > 0;
  if (begun && !(await confirmed(question, "The game on the table ends here.", yes))) return false;
  await session.resign();
  return true;
}

/** @param {Session} session */
export async function dealAgain(session) {
  if (await abandon(session, "Start a new deal?", "New deal")) {
    location.assign(`/play/${session.race.game}`);
  }
}

/** @param {Session} session */
async function restart(session) {
  if (await abandon(session, "Restart this deal?", "Restart")) await playAgain(session.race);
}

/** @param {Session} session @param {() => void} undoAll */
export function openMenu(session, undoAll) {
  const { race, seat, playing } = session;
  const game = GAMES[race.game];
  /** @param {string} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, () => {
      closeDialogs();
      return action();
    });
  const items = [
    playing && seat.position.canUndo && item("Undo to the start", undoAll),
    race.seats === 1 && !race.ranked && item("Restart this deal", () => restart(session)),
    isPractice(race) && item("Choose a deal by number", () => openNumberedDeal(game)),
    race.deal !== null && item("Copy a link to this deal", () => copyDealLink(race)),
    race.deal !== null &&
      race.seats === 1 &&
      item("Race a friend on this deal", () => raceOnDeal(race)),
    item("How to play", () => openRules(game)),
    item("Keyboard", openKeyHelp),
    item("Settings", openSettings),
    linkButton("Home", "/"),
  ];
  openDialog(game.title, h("p", "muted", raceCaption(race)), h("div", "menu", items));
}
