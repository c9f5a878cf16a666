// A club's leagues: one's table with the list of the rest, and the leaders for the front page.

import { h } from "../lib/dom.js";
import { shiftDay } from "../lib/format.js";
import { t, tc } from "../lib/words.js";
import { hasCode } from "../net/http.js";
import { pointCount } from "../tournament/words.js";
import { actions, button, link, linkButton, panel } from "../ui/controls.js";
import { badge, verbatim } from "../ui/names.js";
import { tableActions } from "../ui/table-actions.js";
import { openLeagueForm } from "./league-form.js";
import { leagueTable, ownPlace } from "./league-table.js";
import { dayRange } from "./words.js";

const LEADERS_SHOWN = 5;
const SCORING = t(`In each tournament you earn a point for every player you beat in its final table,
  and one for playing. Daily deals count in the season instead.`);

/** @typedef {import("./view.js").ClubPage} ClubPage */

/** @param {ClubPage} page @returns {Promise<LeagueSummary[]>} the latest to begin first */
export const readLeagues = async (page) => (await page.read("/leagues")).leagues;

/** The one that is running, or else the last to end, or else the next to begin.
 * @param {ClubPage} page @param {LeagueSummary[]} leagues @returns {LeagueSummary | undefined} */
function current(page, leagues) {
  const begun = leagues.filter((league) => league.first_day <= page.club.today.day);
  const [lastToEnd] = [...begun].sort((a, b) => b.last_day.localeCompare(a.last_day));
  return begun.find((league) => !league.over) ?? lastToEnd ?? leagues[leagues.length - 1];
}

/** @param {ClubPage} page @param {LeagueSummary | undefined} league @param {string} range
 * @returns {Promise<League | undefined>} nothing if it has just been deleted */
async function readTable(page, league, range) {
  try {
    return league && (await page.read(`/leagues/${league.id}?${range}`));
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
  }
}

/** @param {ClubPage} page */
export async function leaguesSection(page) {
  const [leagues, asked] = [await readLeagues(page), page.query.get("league")];
  const chosen = leagues.find(({ id }) => id === asked);
  const league = await readTable(page, chosen ?? current(page, leagues), page.range);
  if (!league) return pitch(page, leagues);
  const path = `/leagues/${league.id}`;
  const table = h(
    "section",
    "panel",
    asked && !chosen && h("p", "warning", t("That league has been deleted. Here is another.")),
    h(
      "div",
      "split",
      heading(page, league),
      page.organiser && button(t("Edit"), () => openLeagueForm(page, leagues, league)),
    ),
    standings(page, league),
    page.paging(league.total),
    tableActions({
      owner: page.club.name,
      title: league.name,
      provisional: !league.over,
      rows: league.standings,
      total: league.total,
      offset: page.offset,
      read: async (range) => (await page.read(`${path}?${range}`)).standings,
      columns: [
        [t("Played"), (row) => row.played],
        [t("Points"), (row) => row.points],
      ],
      result: (row) => pointCount(row.points),
      notes: [whatCounts(league)],
      csv: `/api/clubs/${page.club.id}${path}?format=csv`,
    }),
    h("p", "muted small", SCORING),
  );
  const rows = leagues.map((each) => {
    const name = verbatim(each.name);
    const title =
      each.id === league.id ? h("strong", "", name) : link(name, page.leagueUrl(each.id));
    const days = h("span", "detail", dayRange(each.first_day, each.last_day));
    return h("li", { "data-key": each.id }, h("span", "grow", title, stage(page, each), days));
  });
  const all = panel(
    t("All leagues"),
    h("ul", { class: "rows", "aria-label": t("All leagues") }, rows),
    page.organiser &&
      actions(button(t("Start another league"), () => openLeagueForm(page, leagues))),
  );
  return h("div", "columns", table, (page.organiser || leagues.length > 1) && all);
}

/** @param {ClubPage} page @param {LeagueSummary[]} leagues */
export async function leadersPanel(page, leagues) {
  const league = await readTable(page, current(page, leagues), `limit=${LEADERS_SHOWN}`);
  return (
    league &&
    h(
      "section",
      { class: "panel", "data-key": "league" },
      heading(page, league),
      standings(page, league),
      actions(linkButton(t("The whole league"), page.leagueUrl(league.id))),
    )
  );
}

/** For an organiser whose latest tournament lies after every league.
 * @param {ClubPage} page @param {LeagueSummary[]} leagues @param {TournamentSummary} [latest] */
export function leagueOffer(page, leagues, latest) {
  if (!page.organiser || !latest?.ended_at) return false;
  // It may have begun on the day before it ended.
  const day = shiftDay(page.dayOf(latest.ended_at), -1);
  return leagues.every((league) => league.last_day < day) && pitch(page, leagues);
}

/** @param {ClubPage} page @param {LeagueSummary[]} leagues */
function pitch(page, leagues) {
  const what = t(`A league adds up the club’s tournaments between two dates, those already played
    included. The season counts only the daily deals.`);
  return h(
    "section",
    { class: "panel", "data-key": "no-league" },
    h("h2", "", page.organiser ? t("Add up your evenings") : t("No league yet")),
    h("p", "", what),
    page.organiser
      ? actions(button(t("Start a league"), () => openLeagueForm(page, leagues), "primary"))
      : h("p", "muted", t("The club’s organisers can start one.")),
  );
}

/** @param {ClubPage} page @param {LeagueSummary} league */
function stage(page, { over, first_day }) {
  return over
    ? badge(tc("a table that will not change", "final"))
    : // Translators: a short badge: the league has not begun.
      first_day > page.club.today.day && badge(t("to come"));
}

/** @param {LeagueSummary} league */
function whatCounts({ first_day, last_day, best }) {
  const dates = dayRange(first_day, last_day);
  if (best === null) return t("This league adds up the club’s tournaments, {dates}.", { dates });
  return t(
    `{best, plural, =1 {This league counts each player’s best tournament, {dates}.}
    other {This league adds up each player’s best # tournaments, {dates}.}}`,
    { best, dates },
  );
}

/** @param {ClubPage} page @param {League} league */
function heading(page, league) {
  const title = h("h2", "", verbatim(league.name), stage(page, league));
  return h("div", "grow", title, h("span", "detail", whatCounts(league)));
}

/** @param {ClubPage} page @param {League} league @returns {Child} */
function standings(page, league) {
  const none = league.over
    ? t("No tournament counted between these dates.")
    : t("The table fills in when the first tournament ends.");
  return [
    ownPlace(page, league),
    league.total ? leagueTable(page, league) : h("p", "empty", none),
    league.running > 0 && h("p", "muted", t("The tournament on now is added when it ends.")),
  ];
}
