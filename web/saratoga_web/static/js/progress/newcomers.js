// How the pages mark newcomers and provisional ratings, and what they say of them.

import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { rich, t } from "../lib/words.js";
import { checkbox } from "../ui/controls.js";

const SWITCH = "established-only";
const HOW = t(`A win counts, and so does a loss after 20 moves and half a minute. Games played
  offline do not.`);
export const NEWCOMER = `${t("New here. A player becomes established by finishing a real game on three different days.")} ${HOW}`;
export const PROVISIONAL =
  t(`A rating is provisional, marked ?, until ten matches against established
  players from other networks have counted.`);
export const LIMITED = t(
  "All such matches together move a rating by 50 points at most, up or down.",
);
const LIMITED_BECAUSE = {
  new: t("This match counted for less, because your opponent is new here."),
  related: t(
    "This match counted for less, because you have both played from one network or device.",
  ),
  deleted: t("This match counted for less, because your opponent has deleted their account."),
};

// Translators: a very short badge after the name of a new player.
const mark = () => h("span", { class: "newcomer", title: t("New here") }, t("new"));

/** @param {{established: boolean}} player */
export const newMark = ({ established }) => !established && mark();

export const newcomerNote = () =>
  h(
    "p",
    "muted small",
    rich(
      "{badge} marks a newcomer. Players become established by finishing a real game on three different days.",
      { badge: mark() },
    ),
    " ",
    HOW,
  );

// Read once, so that a choice made in another tab does not change a table under its switch.
let chosen = device.get(SWITCH) === true;

/** Whether this browser's reader has chosen to leave newcomers out of the tables. */
export const establishedOnly = () => chosen;

export const establishedQuery = () => `established=${Number(establishedOnly())}`;

/** @param {() => unknown} onChange */
export function newcomerSwitch(onChange) {
  const field = checkbox(t("Established players only"), establishedOnly(), (on) => {
    chosen = on;
    device.set(SWITCH, on || null);
    return onChange();
  });
  field.classList.add("newcomer-switch");
  return field;
}

/** In place of a table that the switch has emptied, as it does on a new site. */
export const nobodyEstablished = () =>
  h("p", "empty", t("No established player has a place here. Untick the box to see everyone."));

/** @param {{rating: number, provisional: boolean}} rating */
export function ratingFigure({ rating, provisional }) {
  const doubt = {
    class: "muted",
    role: "img",
    "aria-label": t("provisional"),
    title: t("Provisional"),
  };
  return [String(rating), provisional && h("span", doubt, "?")];
}

/** Why the reader's match counted for little or for nothing, or an empty text.
 * @param {Player["rating"] | undefined} change */
export function ratingNote(change) {
  if (!change) return "";
  if (change.refunded)
    return t("Your opponent has been banned, so this match’s points do not count.");
  if (!change.limited) return change.provisional ? PROVISIONAL : "";
  return `${LIMITED_BECAUSE[change.limited]} ${LIMITED}`;
}
