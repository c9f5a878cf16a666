// What is going on: people waiting for a match, races under way and the day's deals.

import { icon } from "../art/icons.js";
import { h } from "../lib/dom.js";
import { rich, t, tc } from "../lib/words.js";
import { FAMILIES, GAME_LIST, GAMES } from "../rules/games.js";
import { linkButton } from "../ui/controls.js";
import { variantsOf } from "../ui/game-choice.js";
import { nameOf } from "../ui/names.js";
import { inOrder, raceKind } from "../ui/race-words.js";
import { abbreviated } from "../watch/abbreviated.js";

const MOST_LIVE = 6;

/** @type {Record<string, string>} */
export const DAILY_STATES = {
  won: tc("today’s deal", "Won"),
  playing: tc("today’s deal", "In progress"),
  lost: tc("today’s deal", "Played"),
};

/** @param {string} key @param {string} game @param {Child} detail @param {Child[]} controls */
export function gameRow(key, game, detail, ...controls) {
  const title = h("strong", "", GAMES[game].title);
  const words = h("span", "grow", title, " ", h("span", "detail", detail));
  return h("li", { "data-key": key }, words, controls);
}

/** Nothing, when nothing is on. @param {Activity["waiting"]} waiting @param {Race[]} races */
export function liveRaces(waiting, races) {
  const seekers = GAME_LIST.filter(({ id }) => waiting[id]).map(({ id }) => {
    const detail = t(
      "{count, plural, one {# player is} other {# players are}} waiting for a match",
      { count: waiting[id] },
    );
    // Translators: a short button: play against whoever is waiting.
    return gameRow(id, id, detail, linkButton(t("Take them on"), `/match/${id}`, "small primary"));
  });
  const running = races.slice(0, MOST_LIVE).map((race) => {
    const detail = [raceKind(race), " · ", rivals(race)];
    return gameRow(
      race.id,
      race.game,
      detail,
      linkButton(t("Watch"), `/watch/${race.id}`, "small"),
    );
  });
  const rows = [...seekers, ...running];
  return rows.length > 0 && [h("h2", "", t("Right now")), h("ul", "rows", rows)];
}

/** @param {Race} race */
function rivals({ players }) {
  const [first, second] = inOrder(players).map((player) => nameOf(player, players));
  if (!second) return first;
  // Translators: "v" is "versus", between the names of two players.
  return rich("{count, plural, =0 {{first} v {second}} other {{first} v {second} and # more}}", {
    first,
    second,
    count: players.length - 2,
  });
}

/** @param {Activity["played"]} played */
export function todaysDeals(played) {
  /** @param {Variant} game */
  const deal = ({ id, title, short }) => {
    const state = played[id];
    const mark = h("small", "", state === "won" && icon("check"), DAILY_STATES[state] ?? t("Play"));
    const attributes = { href: `/daily/${id}`, class: state ?? null };
    return h("a", attributes, abbreviated(short, title), " ", mark);
  };
  const families = FAMILIES.map(({ id, title }) =>
    h("li", "", h("strong", "", title), variantsOf(id).map(deal)),
  );
  return h("ul", "dailies", families);
}
