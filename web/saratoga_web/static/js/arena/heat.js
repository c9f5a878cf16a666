// What a player is told of their own heat: above the table, over it, and afterwards.
import { h } from "../lib/dom.js";
import { clockTime, noun, plural } from "../lib/format.js";
import { heldNotice } from "../play/held.js";
import { placings, shortList } from "../play/placings.js";
import { reportRaceButton } from "../play/report.js";
import { reactionBar } from "../reactions/bar.js";
import { heatHeadline, scoreFigure } from "../tournament/heat-table.js";
import { actions, button, stat } from "../ui/controls.js";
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
    round && round.players > 1 && `${plural(round.players, "person", "people")} are racing.`;
  const words = [
    late && `Joined late: ${clockTime(Number(race.time_limit_s) * 1000)} to play.`,
    company || (!late && "Clear the board for a point."),
    hasBots(race) ? "Bots give no points." : company && !late && "Each that you beat is a point.",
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
    h("div", "stats", scoreFigure(race, me), stat(me.move_count, noun(me.move_count, "move"))),
    reactionBar(session),
    actions(button(arena?.players === 1 ? "Standings" : "Watch the others", watch, "primary")),
  ];
}

/** @param {Race} race */
export function heatPlaces(race) {
  const me = mySeat(race);
  const note = hasBots(race) && "Bots keep you company. They give no points.";
  return [
    placings(race, shortList(race, me), me),
    h("div", "split table-foot", h("p", "grow muted small", note), reportRaceButton(race)),
  ];
}
