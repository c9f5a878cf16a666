// What a player is told of their own heat: above the table, over it, and afterwards.
import { h } from "../lib/dom.js";
import { clockTime, noun } from "../lib/format.js";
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
  const late =
    arena?.round === race.arena_round && Number(race.starts_at) > Number(arena.starts_at);
  const words = [
    late && `You joined late, and have ${clockTime(Number(race.time_limit_s) * 1000)} to play.`,
    !late && "A point for clearing the board.",
    hasBots(race) ? "Beating a bot scores nothing." : "A point for each person you beat.",
  ];
  return [h("p", "grow", words.filter(Boolean).join(" ")), howToPlay(race.game)];
}

/** @param {import("../play/session.js").Session} session @param {() => void} watch */
export function heatSheet(session, watch) {
  const { race, me } = session;
  if (!me) return null;
  return [
    h("h2", "centred", heatHeadline(me)),
    heldNotice(race, me),
    h("div", "stats", scoreFigure(me), stat(me.move_count, noun(me.move_count, "move"))),
    reactionBar(session),
    actions(button("Watch the others", watch, "primary")),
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
