// What a player is told of a result that the fair-play check or a moderator has held back.
import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { asMyself } from "../net/api.js";
import { button } from "../ui/controls.js";

const WHY = `An automatic check found it unusually fast, or very like a known game on these cards.
  That can happen to honest play.`;

/** @param {Pick<Player, "held" | "ruled">} player */
export const heldLabel = ({ held, ruled }) => held && (ruled ? "not counted" : "held");

/** @param {Race} race */
function meanwhile(race) {
  if (policyOf(race).event(race)) return "It scores nothing until a moderator lets it count.";
  const effect = policyOf(race).leaderboard ? "It stays off the table" : "The match is not rated";
  return `${effect} until a moderator lets it count.`;
}

/**
 * @param {Race} race @param {Player} me
 * @param {object} [options]
 * @param {string} [options.what] names the result, on a page that is not about it alone
 * @param {string | false} [options.also] a further consequence of waiting
 * @param {() => unknown} [options.onAsked] for a page that has no socket in the race
 */
export function heldNotice(race, me, { what = "This result", also, onAsked } = {}) {
  if (!me.held && !me.ruled) return null;
  const ask = async () => {
    await asMyself("POST", `/api/races/${race.id}/appeal`);
    await onAsked?.();
  };
  const verdict = me.held ? "does not count" : "counts";
  const parts = me.ruled
    ? [h("strong", "", `${what} ${verdict}`), h("p", "", "A moderator has looked at the game.")]
    : [
        h("strong", "", `${what} is held for review`),
        h("p", "", `${WHY} ${meanwhile(race)}`, also && ` ${also}`),
        me.appealed
          ? h("p", "asked", "You have asked for a review. The answer will appear here.")
          : button("Ask for a review", ask, "small"),
      ];
  return h("div", { class: `held-notice${me.held ? " warning" : ""}`, role: "status" }, parts);
}

/** Why a finished quick match shows no ratings, if that is down to the check.
 * @param {Race} race @param {Player} [me] */
export function unratedNote(race, me) {
  if (!race.ranked || !policyOf(race).endsWhenDecided || me?.held) return "";
  const held = race.players.find((player) => player.held);
  if (held?.ruled) return "A moderator struck the winning result, so this match is not rated.";
  if (held) return "The winning result is held for review. The match is rated only if it counts.";
  return race.players.some((player) => player.checking) ? "Ratings follow in a moment…" : "";
}
