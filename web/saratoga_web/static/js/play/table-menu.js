// The table's less frequent commands.
import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { go } from "../lib/storage.js";
import { openKeyHelp } from "../table/key-help.js";
import { button, linkButton } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog } from "../ui/dialog.js";
import { openNumberedDeal } from "../ui/new-race.js";
import { toast } from "../ui/notices.js";
import { raceCaption } from "../ui/race-words.js";
import { openRules } from "../ui/rules-dialog.js";
import { openSettings } from "../ui/settings-dialog.js";
import { endRace, mayEnd } from "./ending.js";
import { copyDealLink, playAgain, raceOnDeal } from "./next-steps.js";

/** @typedef {import("./session.js").Session} Session */

/** Says so if there is no connection. @param {Session} session @param {string} what */
function connectedFor(session, what) {
  if (!session.reachable) toast(`${what} needs a connection. Your game is kept, so play on.`);
  return session.reachable;
}

/**
 * Ends the player's game, if they confirm it and the server hears of it at once.
 * @param {Session} session @param {string} what @param {() => Promise<boolean> | boolean} confirm
 */
async function resignFor(session, what, confirm) {
  if (!connectedFor(session, what) || !(await confirm()) || !connectedFor(session, what)) {
    return false;
  }
  const resigned = await session.resign();
  if (!resigned) toast("The line dropped before the server answered. Try again once it is back.");
  return resigned;
}

/** @param {Session} session */
export function giveUp(session) {
  const advice = "You could also undo to the start, from the menu, and try another way.";
  const consequence = `${policyOf(session.race).resignCost} ${advice}`;
  return resignFor(session, "Resigning", () =>
    confirmed("Give up?", consequence, "Resign", "danger"),
  );
}

/** Asks before a solo game is dropped for another, if there is anything to lose.
 * @param {Session} session @param {string} question @param {string} yes */
function mayAbandon({ race, playing, seat }, question, yes) {
  return (
    !playing ||
    seat.seq <= race.opening ||
    confirmed(question, "The game on the table ends here.", yes)
  );
}

/** @param {Session} session */
export async function dealAgain(session) {
  const confirm = () => mayAbandon(session, "Start a new deal?", "New deal");
  if (await resignFor(session, "A new deal", confirm)) go(`/play/${session.race.game}`);
}

/** @param {Session} session */
export async function restart(session) {
  const confirm = () => mayAbandon(session, "Restart this deal?", "Restart");
  if (await resignFor(session, "Restarting", confirm)) await playAgain(session.race);
}

/** @param {Session} session @param {() => void} undoAll */
export function openMenu(session, undoAll) {
  const { race, seat, playing } = session;
  const { rules, canUndo } = seat.position;
  const policy = policyOf(race);
  /** @param {string} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, () => {
      closeDialogs();
      return action();
    });
  const items = [
    playing && canUndo && item("Undo to the start", undoAll),
    policy.restartable && item("Restart this deal", () => restart(session)),
    policy.offersNewDeal && item("Choose a deal by number", () => openNumberedDeal(rules)),
    race.deal !== null && item("Copy a link to this deal", () => copyDealLink(race)),
    race.deal !== null &&
      policy.restartable &&
      item("Race a friend on this deal", () => raceOnDeal(race)),
    mayEnd(race, session.me) && item("End the race", () => endRace(session)),
    item("How to play", () => connectedFor(session, "Fetching the rules") && openRules(race.game)),
    policy.offersNewDeal && linkButton("Learn it in a minute", `/learn/${rules.id}`),
    item("Keyboard", () => openKeyHelp(rules)),
    item("Settings", openSettings),
    linkButton("Home", "/"),
  ];
  openDialog(rules.title, h("p", "muted", raceCaption(race)), h("div", "menu", items));
}
