// How the pages mark newcomers and provisional ratings, and what they say of them.
import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { checkbox } from "../ui/controls.js";

const SWITCH = "established-only";
const HOW = `by finishing a real game on three different days. A win counts, and so does a loss
  after 20 moves and half a minute.`;
export const NEWCOMER = `New here. A player becomes established ${HOW}`;
export const PROVISIONAL = `A rating is provisional, marked ?, until ten matches against established
  players from other networks have counted.`;
export const LIMITED = "all such matches together move a rating by 50 points at most, up or down";
const LIMITED_BECAUSE = {
  new: "your opponent is new here",
  related: "you have both played from one network or device",
  deleted: "your opponent has deleted their account",
};

const mark = () => h("span", { class: "newcomer", title: "New here" }, "new");

/** @param {{established: boolean}} player */
export const newMark = ({ established }) => !established && mark();

export const newcomerNote = () =>
  h("p", "muted small", mark(), ` marks a newcomer. Players become established ${HOW}`);

// Read once, so that a choice made in another tab does not change a table under its switch.
let chosen = device.get(SWITCH) === true;

/** Whether this browser's reader has chosen to leave newcomers out of the tables. */
export const establishedOnly = () => chosen;

export const establishedQuery = () => `established=${Number(establishedOnly())}`;

/** @param {() => unknown} onChange */
export function newcomerSwitch(onChange) {
  const field = checkbox("Established players only", establishedOnly(), (on) => {
    chosen = on;
    device.set(SWITCH, on || null);
    return onChange();
  });
  field.classList.add("newcomer-switch");
  return field;
}

/** In place of a table that the switch has emptied, as it does on a new site. */
export const nobodyEstablished = () =>
  h("p", "empty", "No established player has a place here. Untick the box to see everyone.");

/** @param {{rating: number, provisional: boolean}} rating */
export function ratingFigure({ rating, provisional }) {
  const doubt = { class: "muted", role: "img", "aria-label": "provisional", title: "Provisional" };
  return [rating, provisional && h("span", doubt, "?")];
}

/** Why the reader's match counted for little or for nothing, or an empty text.
 * @param {Player["rating"] | undefined} change */
export function ratingNote(change) {
  if (!change) return "";
  if (change.refunded) return "Your opponent has been banned, so this match’s points do not count.";
  if (!change.limited) return change.provisional ? PROVISIONAL : "";
  return `This match counted for less, because ${LIMITED_BECAUSE[change.limited]}: ${LIMITED}.`;
}
