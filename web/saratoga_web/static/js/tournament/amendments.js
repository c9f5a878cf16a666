// The rounds that organisers have voided and the points that they have corrected, with reasons.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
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
 * @property {{label: string, path: string, effect: string} | false} undo
 */

/** The latest first. @param {Tournament} tournament @returns {Amendment[]} */
export function amendmentsOf(tournament) {
  const voids = tournament.voided.map(({ round, reason, at, replayed }) => ({
    at,
    reason,
    what: replayed
      ? `Round ${round} was stopped, to be dealt again.`
      : `Round ${round} is void, and scores nothing.`,
    undo: !replayed && {
      label: `Undo the void of round ${round}`,
      path: roundRoute(tournament, round, "void"),
      effect: "Its points count again.",
    },
  }));
  const corrections = tournament.corrections.map((each) => {
    const { round, player, name, points, was, reason, at } = each;
    const change = `${plural(points, "point")} in round ${round}, instead of ${was ?? "none"}.`;
    const undo = {
      label: `Undo the correction for ${name} in round ${round}`,
      path: roundRoute(tournament, round, `points/${player}`),
      effect: "They get what the round itself gave them.",
    };
    return { at, reason, what: [nameOf(each, tournament.standings), `: ${change}`], undo };
  });
  return [...voids, ...corrections].sort((a, b) => b.at - a.at);
}

/** @param {Exclude<Amendment["undo"], false>} undo */
function undoButton({ label, path, effect }) {
  const act = async () => {
    if (await confirmed(`${label}?`, effect, "Undo it")) await asPlayer("DELETE", path);
  };
  return button("Undo", act, "small", { "aria-label": label });
}

/** @param {Tournament} tournament @param {boolean} organising */
export function amendmentList(tournament, organising) {
  const items = amendmentsOf(tournament).map(({ at, what, reason, undo }) => {
    const why = reason && h("span", "detail", "Reason: ", verbatim(reason));
    const words = h("span", "grow", what, " ", why);
    return h("li", { "data-key": at }, words, organising && undo && undoButton(undo));
  });
  if (!items.length) return null;
  const earlier = items.slice(SHOWN);
  const more = h("summary", "", plural(earlier.length, "earlier change"));
  return h(
    "section",
    "amendments",
    h("h3", "", "Changes by the organisers"),
    h("ul", "rows", items.slice(0, SHOWN)),
    earlier.length > 0 && h("details", "", more, h("ul", "rows", earlier)),
  );
}
