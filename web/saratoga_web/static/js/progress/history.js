import { h, update } from "../lib/dom.js";
import { richList } from "../lib/format.js";
import { LOCALE } from "../lib/language.js";
import { rich, t, tc } from "../lib/words.js";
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
      next !== null && button(t("Show older races"), () => load(next)),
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
    new Date(race.started_at).toLocaleString(LOCALE, style),
    raceKind(/** @type {any} */ ({ ...race, round: 1, players: race.opponents })),
    race.deal !== null && t("deal #{deal}", { deal: String(race.deal) }),
    race.kind === "challenge" &&
      race.place === null &&
      (race.deal === null ? t("awaiting their game") : t("no result")),
    race.assisted && t("with hints"),
    // Translators: a note on a past game, whose clock was stopped at some point.
    race.paused && t("with a pause"),
    // Translators: a note on a past game, which was played with no network.
    race.offline && t("offline"),
    race.repeated && t("repeated deal"),
    race.held && (race.struck ? t("not counted") : t("held for review")),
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
      // Translators: a link to the analysis of a finished game.
      race.kept && h("span", "detail", link(t("Review"), `/review/${race.id}/${playerId}`)),
    ),
  );
}

/** @param {PastRace} race */
function against({ opponents, seats }) {
  const named = opponents.slice(0, OPPONENTS_NAMED);
  if (!named.length) return null;
  /** @type {Child[]} */
  const items = named.map((one) => profileLink({ ...one, id: one.id ?? "" }, opponents));
  const count = seats - 1 - named.length;
  // Translators: the last item of a list of opponents: "Ann, Ben and 3 others".
  if (opponents.length > named.length)
    items.push(t("{count, plural, one {# other} other {# others}}", { count }));
  return h("span", "detail", rich("against {names}", { names: h("span", "", richList(items)) }));
}

/** @param {PastRace} race */
function outcome(race) {
  if (!race.move_count && race.place === null) return t("No moves");
  if (race.seats === 1 || race.place === null) return score(race, race);
  const place = race.draw
    ? tc("a tied result", "Draw")
    : t("{place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} of {seats}", {
        place: race.place,
        seats: race.seats,
      });
  return `${place} · ${score(race, race)}`;
}
