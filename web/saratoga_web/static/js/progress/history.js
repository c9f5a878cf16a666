import { h, update } from "../lib/dom.js";
import { ordinal, plural } from "../lib/format.js";
import { read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { button, link } from "../ui/controls.js";
import { profileLink } from "../ui/names.js";
import { raceKind, score } from "../ui/race-words.js";

const PAGE_SIZE = 20;
const OPPONENTS_NAMED = 3;

/**
 * A player's finished races, newest first, a page at a time.
 * @param {string} path a route that answers with a history @param {string} playerId
 * @param {string} whenEmpty
 */
export async function historyList(path, playerId, whenEmpty) {
  const element = h("div", "stack");
  // By id, because a game that ends meanwhile pushes a row on to the next page as well.
  /** @type {Map<string, PastRace>} */
  const races = new Map();
  /** @param {number} offset */
  const load = async (offset) => {
    /** @type {RaceHistory} */
    const { races: page, next_offset: next } = await read(
      `${path}?offset=${offset}&limit=${PAGE_SIZE}`,
    );
    for (const race of page) races.set(race.id, race);
    const rows = [...races.values()].map((race) => row(race, playerId));
    update(
      element,
      rows.length ? h("ul", "rows races", rows) : h("p", "empty", whenEmpty),
      next !== null && button("Show older races", () => load(next)),
    );
  };
  await load(0);
  return element;
}

/** @param {PastRace} race @param {string} playerId */
function row(race, playerId) {
  const { title } = GAMES[race.game];
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const notes = [
    new Date(race.started_at).toLocaleString("en-GB", style),
    raceKind(/** @type {any} */ ({ ...race, round: 1, players: race.opponents })),
    race.deal !== null && `deal #${race.deal}`,
    race.kind === "challenge" &&
      race.place === null &&
      (race.deal === null ? "awaiting their game" : "no result"),
    race.assisted && "with hints",
    race.repeated && "repeated deal",
    race.held && (race.struck ? "not counted" : "held for review"),
  ];
  return h(
    "li",
    { "data-key": race.id },
    h(
      "span",
      "grow",
      race.kept ? link(title, `/r/${race.id}`) : title,
      " ",
      against(race),
      " ",
      h("span", "detail", notes.filter(Boolean).join(" · ")),
    ),
    h(
      "span",
      "number",
      outcome(race),
      " ",
      race.kept && h("span", "detail", link("Review", `/review/${race.id}/${playerId}`)),
    ),
  );
}

/** @param {PastRace} race */
function against({ opponents, seats }) {
  const named = opponents.slice(0, OPPONENTS_NAMED);
  const names = named.map((opponent, index) => [
    index > 0 && ", ",
    profileLink({ ...opponent, id: opponent.id ?? "" }, opponents),
  ]);
  const rest =
    opponents.length > named.length && ` and ${plural(seats - 1 - named.length, "other")}`;
  return named.length > 0 && h("span", "detail", "against ", names, rest);
}

/** @param {PastRace} race */
function outcome(race) {
  if (!race.move_count && race.place === null) return "No moves";
  if (race.seats === 1 || race.place === null) return score(race, race);
  const place = race.draw ? "Draw" : `${ordinal(race.place)} of ${race.seats}`;
  return `${place} · ${score(race, race)}`;
}
