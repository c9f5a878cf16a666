// What a player is told of a result that the fair-play check or a moderator has held back.

import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { button } from "../ui/controls.js";

const WHY = t(`An automatic check found it unusually fast, or very like a known game on these cards.
  That can happen to honest play.`);

/** @param {Pick<Player, "held" | "ruled">} player */
export function heldLabel({ held, ruled }) {
  // Translators: short badges on a result that a moderator has struck, or has yet to look at.
  return held && (ruled ? t("not counted") : t("held"));
}

/** @param {Race} race */
function meanwhile(race) {
  if (policyOf(race).event(race)) return t("It scores nothing until a moderator lets it count.");
  return policyOf(race).leaderboard
    ? t("It stays off the table until a moderator lets it count.")
    : t("The match is not rated until a moderator lets it count.");
}

/** @param {Player} me @param {boolean} win */
function standing({ held, ruled }, win) {
  if (!ruled) return win ? t("Your win is held for review") : t("This result is held for review");
  if (held) return win ? t("Your win does not count") : t("This result does not count");
  return win ? t("Your win counts") : t("This result counts");
}

/**
 * @param {Race} race @param {Player} me
 * @param {object} [options]
 * @param {boolean} [options.win] calls it "your win", on a page that is not about it alone
 * @param {string | false} [options.also] a further consequence of waiting
 * @param {() => unknown} [options.onAsked] for a page that has no socket in the race
 */
export function heldNotice(race, me, { win = false, also, onAsked } = {}) {
  if (!me.held && !me.ruled) return null;
  const ask = async () => {
    await asMyself("POST", `/api/races/${race.id}/appeal`);
    await onAsked?.();
  };
  const title = h("strong", "", standing(me, win));
  const parts = me.ruled
    ? [title, h("p", "", t("A moderator has looked at the game."))]
    : [
        title,
        h("p", "", `${WHY} ${meanwhile(race)}`, also && ` ${also}`),
        me.appealed
          ? h("p", "asked", t("You have asked for a review. The answer will appear here."))
          : button(t("Ask for a review"), ask, "small"),
      ];
  return h("div", { class: `held-notice${me.held ? " warning" : ""}`, role: "status" }, parts);
}

/** Why a finished quick match shows no ratings, if that is down to the check.
 * @param {Race} race @param {Player} [me] */
export function unratedNote(race, me) {
  if (!race.ranked || !policyOf(race).endsWhenDecided || me?.held) return "";
  const held = race.players.find((player) => player.held);
  if (held?.ruled) return t("A moderator struck the winning result, so this match is not rated.");
  if (held)
    return t("The winning result is held for review. The match is rated only if it counts.");
  return race.players.some((player) => player.checking) ? t("Ratings follow in a moment…") : "";
}
