import { h, update } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { fetchRace } from "../net/api.js";
import { heldNotice } from "../play/held.js";
import { mySeat } from "../ui/race-words.js";

/** What waiting for a ruling means in a knockout. @param {Tournament} tournament
 * @param {OwnRow | null} you */
export function standbyNote({ format, ending }, you) {
  if (format !== "knockout" || you?.out) return false;
  if (ending) return ending === "finished" && t("The title may then be yours.");
  return t("Meanwhile you play on, for as long as your results take you through.");
}

const element = h("div", "own-review");
let fetchedFor = "";

/** The notice about a held or judged result of an earlier round.
 * @param {Tournament} tournament @param {OwnRow} you */
export function ownReview(tournament, you) {
  // Every ruling changes the row.
  const version = JSON.stringify([you.held, you.out, you.points, tournament.state]);
  const id = you.reviewed_race;
  return id && reviewNotice(id, version, standbyNote(tournament, you));
}

/** It draws itself. @param {string} id a race
 * @param {string} state the race is read again when this changes
 * @param {string | false} [also] a further consequence of waiting */
export function reviewNotice(id, state, also) {
  const version = `${id} ${state}`;
  const draw = async () => {
    const race = await fetchRace(id);
    const me = mySeat(race);
    const options = { win: true, also, onAsked: draw };
    if (fetchedFor === version) update(element, me && heldNotice(race, me, options));
  };
  if (fetchedFor !== version) {
    if (!fetchedFor) update(element); // Marks it as drawn, so that the panel keeps this very node.
    fetchedFor = version;
    // The table still marks the row, and a reload asks again.
    draw().catch(() => update(element));
  }
  return element;
}
