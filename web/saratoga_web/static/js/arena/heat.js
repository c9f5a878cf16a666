// What a player is told of their own heat: above the table, over it, and afterwards.

import { h } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { t } from "../lib/words.js";
import { heldNotice } from "../play/held.js";
import { placings, shortList } from "../play/placings.js";
import { reportRaceButton } from "../play/report.js";
import { reactionBar } from "../reactions/bar.js";
import { heatHeadline, movesFigure, scoreFigure } from "../tournament/heat-table.js";
import { actions, button } from "../ui/controls.js";
import { mySeat } from "../ui/race-words.js";
import { howToPlay } from "../ui/rules-dialog.js";

/** @param {Race} race */
export const hasBots = ({ players }) => players.some(({ bot }) => bot);

/** @param {Race} race @param {ArenaMessage | null} arena */
export function heatBar(race, arena) {
  const round = arena?.round === race.arena_round ? arena : null;
  const late = round && Number(race.starts_at) > Number(round.starts_at);
  // A latecomer's heat may hold only bots, though the round does not.
  const company =
    round &&
    round.players > 1 &&
    t("{count, plural, one {# person is} other {# people are}} racing.", { count: round.players });
  const words = [
    late &&
      t("Joined late: {time} to play.", { time: clockTime(Number(race.time_limit_s) * 1000) }),
    company || (!late && t("Clear the board for a point.")),
    hasBots(race)
      ? t("Bots give no points.")
      : company && !late && t("Each that you beat is a point."),
  ];
  return [h("p", "grow", words.filter(Boolean).join(" ")), howToPlay(race.game)];
}

/** @param {import("../play/session.js").Session} session
 * @param {ArenaMessage | null} arena @param {() => void} watch */
export function heatSheet(session, arena, watch) {
  const { race, me } = session;
  if (!me) return null;
  return [
    h("h2", "centred", heatHeadline(me)),
    heldNotice(race, me),
    h("div", "stats", scoreFigure(race, me), movesFigure(me)),
    reactionBar(session),
    actions(
      button(arena?.players === 1 ? t("Standings") : t("Watch the others"), watch, "primary"),
    ),
  ];
}

/** @param {Race} race */
export function heatPlaces(race) {
  const me = mySeat(race);
  const note = hasBots(race) && t("Bots keep you company. They give no points.");
  return [
    placings(race, shortList(race, me), me),
    h("div", "split table-foot", h("p", "grow muted small", note), reportRaceButton(race)),
  ];
}
