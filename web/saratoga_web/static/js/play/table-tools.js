import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { t, tc } from "../lib/words.js";
import { reactionTool } from "../reactions/bar.js";
import { canFinish, isWon } from "../rules/moves.js";
import { tool } from "../table/frame.js";
import { canLeaveOffline, dealAgain, giveUp, openMenu } from "./table-menu.js";

const LABELS = {
  undo: tc("under an icon, at most 8 letters", "Undo"),
  hint: tc("under an icon, at most 8 letters", "Hint"),
  pause: tc("under an icon, at most 8 letters", "Pause"),
  newDeal: tc("under an icon, at most 8 letters", "New deal"),
  stuck: tc("under an icon, at most 8 letters", "I’m stuck"),
  result: tc("under an icon, at most 8 letters", "Result"),
  menu: tc("under an icon, at most 8 letters", "Menu"),
};

/**
 * Undo and Menu never move, so that a second press on one cannot meet another tool.
 * @param {import("./session.js").Session} session @param {boolean} disabled whether moves are refused
 * @param {{play: (move: string) => unknown, hint: () => unknown, undoToStart: () => void,
 *   showResult: () => void}} table
 */
export function toolset(session, disabled, { play, hint, undoToStart, showResult }) {
  const { race, seat, me, pauses } = session;
  const playing = me?.status === "playing";
  const result = () => tool("trophy", LABELS.result, showResult, { disabled: playing });
  const newDeal = () =>
    policyOf(race).offersNewDeal && tool("cards", LABELS.newDeal, () => dealAgain(session));
  const usual = [
    race.hints && tool("hint", LABELS.hint, hint, { disabled }),
    race.pausable && tool("pause", LABELS.pause, () => pauses.toggle(), { disabled }),
    newDeal(),
    playing ? tool("flag", LABELS.stuck, () => giveUp(session), { disabled }) : result(),
    reactionTool(session),
  ];
  const resultMustWait = playing && !session.online && canLeaveOffline(session);
  // Among the tools, where it can cover no card. What follows it there must be harmless.
  const cover = isWon(seat.position)
    ? (resultMustWait && newDeal()) || result()
    : !disabled &&
      canFinish(seat.position) &&
      tool("check", t("Finish the game"), () => play("FINISH"), { look: "finish" });
  return [
    tool("undo", LABELS.undo, () => play("U"), { disabled: disabled || !seat.position.canUndo }),
    h("div", "middle-tools", h("div", cover ? "covered" : "", usual), cover),
    tool("more", LABELS.menu, () => openMenu(session, undoToStart)),
  ];
}
