// The table's less frequent commands.
import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { muteLabel, toggleMute } from "../reactions/bar.js";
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
import { hasOthers, reportRace } from "./report.js";

/** @typedef {import("./session.js").Session} Session */

/** Says so if there is no connection. @param {Session} session @param {string} what */
function connectedFor({ reachable, playing }, what) {
  const advice = playing ? " Your game is kept, so play on." : "";
  if (!reachable) toast(`${what} needs a connection.${advice}`);
  return reachable;
}

/** Offline, a link would swap the table for the browser's error page.
 * @param {Session} session @param {AbortSignal} signal */
export function holdLinksOffline(session, signal) {
  /** @param {MouseEvent} event */
  const hold = (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href]");
    if (!link || connectedFor(session, "Opening another page")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", hold, { capture: true, signal });
}

/** How far back the game began: at the deal, or at the position that it tries again. It is 0 if
 * undoing cannot lead there. @param {Session} session */
export function undosToStart({ race, seat }) {
  if (race.opening) return seat.undosBackTo(race.opening);
  return seat.position.canUndo ? Infinity : 0;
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
  if (await resignFor(session, "A new deal", confirm))
    location.assign(`/play/${session.race.game}`);
}

/** @param {Session} session */
export async function restart(session) {
  const question = session.race.opening ? "Restart from the position?" : "Restart this deal?";
  const confirm = () => mayAbandon(session, question, "Restart");
  if (await resignFor(session, "Restarting", confirm)) await playAgain(session.race);
}

/** @param {Session} session @param {() => void} undoToStart */
export function openMenu(session, undoToStart) {
  const { race, seat, playing } = session;
  const { rules } = seat.position;
  const policy = policyOf(race);
  /** @param {string} label @param {() => unknown} action */
  const item = (label, action) =>
    button(label, () => {
      closeDialogs();
      return action();
    });
  const chooseDeal = () => connectedFor(session, "Choosing a deal") && openNumberedDeal(rules);
  const items = [
    playing && undosToStart(session) > 0 && item("Undo to the start", undoToStart),
    policy.restartable && item("Restart this deal", () => restart(session)),
    policy.offersNewDeal && item("Choose a deal by number", chooseDeal),
    race.deal !== null && item("Copy a link to this deal", () => copyDealLink(race)),
    race.deal !== null &&
      policy.restartable &&
      item("Race a friend on this deal", () => raceOnDeal(race)),
    mayEnd(race, session.me, session.now()) && item("End the race", () => endRace(session)),
    item("How to play", () => connectedFor(session, "Fetching the rules") && openRules(race.game)),
    policy.offersNewDeal && linkButton("Learn it in a minute", `/learn/${rules.id}`),
    item("Keyboard", () => openKeyHelp(rules)),
    session.reactions.company.length > 0 && item(muteLabel(), toggleMute),
    item("Settings", openSettings),
    hasOthers(race) && item("Report", () => reportRace(race)),
    linkButton("Home", "/"),
  ];
  openDialog(rules.title, h("p", "muted", raceCaption(race)), h("div", "menu", items));
}
