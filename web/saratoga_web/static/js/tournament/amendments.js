// The rounds that organisers have voided and the points that they have corrected, with reasons.

import { h } from "../lib/dom.js";
import { rich, t, tc } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { nameOf, verbatim } from "../ui/names.js";

const SHOWN = 3;

/** @param {Tournament} tournament @param {number} round @param {string} part */
export const roundRoute = ({ id }, round, part) => `/api/tournaments/${id}/rounds/${round}/${part}`;

/** @param {Tournament} tournament @param {string} player */
export const correctionsOf = (tournament, player) =>
  tournament.corrections.filter((each) => each.player === player);

/**
 * @typedef {object} Amendment
 * @property {number} at
 * @property {Child} what
 * @property {string} reason
 * @property {{label: string, question: string, path: string, effect: string} | false} undo
 */

/** The latest first. @param {Tournament} tournament @returns {Amendment[]} */
export function amendmentsOf(tournament) {
  const voids = tournament.voided.map(({ round, reason, at, replayed }) => ({
    at,
    reason,
    what: replayed
      ? t("Round {round} was stopped, to be dealt again.", { round })
      : t("Round {round} is void, and scores nothing.", { round }),
    undo: !replayed && {
      label: t("Undo the void of round {round}", { round }),
      question: t("Undo the void of round {round}?", { round }),
      path: roundRoute(tournament, round, "void"),
      effect: t("Its points count again."),
    },
  }));
  const corrections = tournament.corrections.map((each) => {
    const { round, player, name, points, was, reason, at } = each;
    const who = nameOf(each, tournament.standings);
    const what =
      was === null
        ? rich(
            "{name}: {points, plural, one {# point} other {# points}} in round {round}, instead of none.",
            { name: who, points, round },
          )
        : rich(
            "{name}: {points, plural, one {# point} other {# points}} in round {round}, instead of {was}.",
            { name: who, points, round, was },
          );
    const undo = {
      label: t("Undo the correction for {name} in round {round}", { name, round }),
      question: t("Undo the correction for {name} in round {round}?", { name, round }),
      path: roundRoute(tournament, round, `points/${player}`),
      effect: t("They get what the round itself gave them."),
    };
    return { at, reason, what, undo };
  });
  return [...voids, ...corrections].sort((a, b) => b.at - a.at);
}

/** @param {string} reason an organiser's */
export const reasonInWords = (reason) => rich("Reason: {reason}", { reason: verbatim(reason) });

/** @param {Exclude<Amendment["undo"], false>} undo */
function undoButton({ label, question, path, effect }) {
  const act = async () => {
    if (await confirmed(question, effect, t("Undo it"))) await asPlayer("DELETE", path);
  };
  return button(tc("take back an organiser's change", "Undo"), act, "small", {
    "aria-label": label,
  });
}

/** @param {Tournament} tournament @param {boolean} organising */
export function amendmentList(tournament, organising) {
  const items = amendmentsOf(tournament).map(({ at, what, reason, undo }) => {
    const why = reason && h("span", "detail", reasonInWords(reason));
    const words = h("span", "grow", what, " ", why);
    return h("li", { "data-key": at }, words, organising && undo && undoButton(undo));
  });
  if (!items.length) return null;
  const earlier = items.slice(SHOWN);
  const more = h(
    "summary",
    "",
    t("{count, plural, one {# earlier change} other {# earlier changes}}", {
      count: earlier.length,
    }),
  );
  return h(
    "section",
    "amendments",
    h("h3", "", t("Changes by the organisers")),
    h("ul", "rows", items.slice(0, SHOWN)),
    earlier.length > 0 && h("details", "", more, h("ul", "rows", earlier)),
  );
}
