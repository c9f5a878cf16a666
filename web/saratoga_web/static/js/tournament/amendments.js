// The rounds that organisers have voided and the points that they have corrected, with reasons.
import { h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { asPlayer } from "../net/api.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { nameOf, verbatim } from "../ui/names.js";

const SHOWN = 4;

/** @param {Tournament} tournament @param {number} round @param {string} part */
export const roundRoute = ({ id }, round, part) => `/api/tournaments/${id}/rounds/${round}/${part}`;

/** @param {Tournament} tournament @param {string} player */
export const correctionsOf = (tournament, player) =>
  tournament.corrections.filter((each) => each.player === player);

/** The latest first. @param {Tournament} tournament @param {boolean} organising */
export function amendmentList(tournament, organising) {
  /** @param {string} label @param {string} path @param {string} effect */
  const undo = (label, path, effect) => {
    const act = async () => {
      if (await confirmed(`${label}?`, effect, "Undo it")) await asPlayer("DELETE", path);
    };
    return organising && button("Undo", act, "small", { "aria-label": label });
  };
  const voids = tournament.voided.map(({ round, reason, at, replayed }) => ({
    at,
    reason,
    what: replayed
      ? `Round ${round} was stopped, to be dealt again.`
      : `Round ${round} is void, and scores nothing.`,
    control:
      !replayed &&
      undo(
        `Undo the void of round ${round}`,
        roundRoute(tournament, round, "void"),
        "Its points count again.",
      ),
  }));
  const corrections = tournament.corrections.map((each) => {
    const { round, player, name, points, was, reason, at } = each;
    const change = `${plural(points, "point")} in round ${round}, instead of ${was ?? "none"}.`;
    const control = undo(
      `Undo the correction for ${name} in round ${round}`,
      roundRoute(tournament, round, `points/${player}`),
      "They get what the round itself gave them.",
    );
    return { at, reason, what: [nameOf(each, tournament.standings), `: ${change}`], control };
  });
  const items = [...voids, ...corrections]
    .sort((a, b) => b.at - a.at)
    .map(({ what, reason, control }) => {
      const why = reason && h("span", "detail", "Reason: ", verbatim(reason));
      return h("li", "", h("span", "grow", what, " ", why), control);
    });
  const earlier = items.slice(SHOWN);
  return (
    items.length > 0 &&
    h(
      "section",
      { class: "amendments ruled", "aria-label": "Changes by the organisers" },
      h("h3", "", "Changes by the organisers"),
      h("ul", "rows", items.slice(0, SHOWN)),
      earlier.length > 0 &&
        h(
          "details",
          "",
          h("summary", "", plural(earlier.length, "earlier change")),
          h("ul", "rows", earlier),
        ),
    )
  );
}
