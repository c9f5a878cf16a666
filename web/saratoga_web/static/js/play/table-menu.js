// The table's less frequent commands.

import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { opensOffline } from "../offline/store.js";
import { muteLabel, toggleMute } from "../reactions/bar.js";
import { isWon } from "../rules/moves.js";
import { openKeyHelp } from "../table/key-help.js";
import { button, linkButton } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog } from "../ui/dialog.js";
import { openNumberedDeal } from "../ui/new-race.js";
import { toast } from "../ui/notices.js";
import { raceCaption } from "../ui/race-words.js";
import { openRules } from "../ui/rules-dialog.js";
import { openSettings } from "../ui/settings-dialog.js";
import { endRace, mayEnd } from "./ending.js";
import { copyDealLink, nextDealChooser, playAgain, raceOnDeal } from "./next-steps.js";
import { hasOthers, reportRace } from "./report.js";

/** @typedef {import("./session.js").Session} Session */

/** Says so if there is no connection. @param {Session} session */
function connected({ reachable, playing }) {
  const advice = playing ? ` ${t("Your game is kept, so play on.")}` : "";
  if (!reachable) toast(t("That needs a connection.") + advice);
  return reachable;
}

/** A solo game can be left with no connection, and found again. @param {Session} session */
export const canLeaveOffline = ({ race }) => race.pausable && opensOffline();

/** Offline, a link would swap the table for the browser's error page.
 * @param {Session} session @param {AbortSignal} signal */
export function holdLinksOffline(session, signal) {
  /** @param {MouseEvent} event */
  const hold = (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href]");
    if (!link || canLeaveOffline(session) || connected(session)) return;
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
 * @param {Session} session @param {() => Promise<boolean> | boolean} confirm
 */
async function resignIf(session, confirm) {
  if (!connected(session) || !(await confirm()) || !connected(session)) {
    return false;
  }
  const resigned = await session.resign();
  if (!resigned)
    toast(t("The line dropped before the server answered. Try again once it is back."));
  return resigned;
}

/** @param {Session} session */
export function giveUp(session) {
  const advice = t("You could also undo to the start, from the menu, and try another way.");
  const consequence = `${policyOf(session.race).resignCost} ${advice}`;
  return resignIf(session, () => confirmed(t("Give up?"), consequence, t("Resign"), "danger"));
}

/** Asks before a solo game is dropped for another, if there is anything to lose.
 * @param {Session} session @param {string} question @param {string} yes */
function mayAbandon({ race, playing, seat }, question, yes) {
  return (
    !playing ||
    seat.seq <= race.opening ||
    confirmed(question, t("The game on the table ends here."), yes)
  );
}

/** @param {Session} session */
export async function dealAgain(session) {
  const leave = () => location.assign(`/play/${session.race.game}`);
  if (!session.reachable && canLeaveOffline(session)) {
    const kept = t("The game on the table is kept, and you can go back to it from the home page.");
    const asks = session.playing && !isWon(session.seat.position);
    if (!asks || (await confirmed(t("Start a new deal?"), kept, t("New deal")))) leave();
    return;
  }
  const confirm = () => mayAbandon(session, t("Start a new deal?"), t("New deal"));
  if (await resignIf(session, confirm)) leave();
}

/** @param {Session} session */
export async function restart(session) {
  const question = session.race.opening ? t("Restart from the position?") : t("Restart this deal?");
  const confirm = () => mayAbandon(session, question, t("Restart"));
  if (await resignIf(session, confirm)) await playAgain(session.race);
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
  const chooseDeal = () =>
    (canLeaveOffline(session) || connected(session)) && openNumberedDeal(rules);
  const items = [
    playing &&
      !session.pauses.paused &&
      undosToStart(session) > 0 &&
      item(t("Undo to the start"), undoToStart),
    policy.restartable && item(t("Restart this deal"), () => restart(session)),
    policy.offersNewDeal && item(t("Choose a deal by number"), chooseDeal),
    race.deal !== null && item(t("Copy a link to this deal"), () => copyDealLink(race)),
    race.deal !== null &&
      policy.restartable &&
      item(t("Race a friend on this deal"), () => raceOnDeal(race)),
    mayEnd(race, session.me, session.now()) && item(t("End the race"), () => endRace(session)),
    item(t("How to play"), () => openRules(race.game)),
    policy.offersNewDeal && linkButton(t("Learn it in a minute"), `/learn/${rules.id}`),
    item(t("Keyboard"), () => openKeyHelp(rules)),
    session.reactions.company.length > 0 && item(muteLabel(), toggleMute),
    item(t("Settings"), openSettings),
    hasOthers(race) && item(t("Report"), () => reportRace(race)),
    linkButton(t("Home"), "/"),
  ];
  openDialog(
    rules.title,
    h("p", "muted", raceCaption(race)),
    policy.offersNewDeal && nextDealChooser(race),
    h("div", "menu", items),
  );
}
