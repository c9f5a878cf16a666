// Printing, sharing and downloading a tournament's two tables.

import { clockTime, percent } from "../lib/format.js";
import { LOCALE } from "../lib/language.js";
import { t, tc } from "../lib/words.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { tableActions } from "../ui/table-actions.js";
import { ENDINGS } from "./status.js";
import { rounded, teamPoints } from "./teams.js";
import { pointCount, series } from "./words.js";

/** The visitor's clubs, which a tournament knows only by id. @type {OwnClub[] | null} */
let clubs = null;

/** @param {Tournament} tournament */
export function standingsActions(tournament) {
  const { id, standings, total, teams, handicaps, format } = tournament;
  if (!standings[0]?.rounds.length) return false;
  /** @type {[wanted: unknown, ...import("../ui/table-rows.js").Table<TournamentRow>["columns"][0]][]} */
  const columns = [
    [teams, t("Team"), (row) => row.team, "words"],
    [handicaps, t("Handicap"), ({ handicap }) => (handicap === null ? null : percent(handicap))],
    // Translators: a column: how many rounds of a knockout.
    [format === "knockout", t("Survived"), (row) => row.survived],
    // Translators: a column: whether a win waits for a moderator.
    [standings.some((row) => row.held), t("Held win"), (row) => (row.held ? t("Yes") : null)],
    [format !== "relaxed", tc("how many were won", "Won"), (row) => row.wins],
    [format !== "relaxed", t("Total time"), (row) => clockTime(row.time_ms)],
  ];
  return eventActions(tournament, {
    title: tournament.name,
    rows: standings,
    total,
    read: async (range) => (await read(`/api/tournaments/${id}?${range}`)).standings,
    columns: [
      ...columns.flatMap(([wanted, ...column]) => (wanted ? [column] : [])),
      ...scoreColumns(tournament),
    ],
    result: ({ points, held, survived }) => {
      const facts = [
        survived !== null && t("survived {rounds}", { rounds: survived }),
        pointCount(points),
        held && t("a win is held"),
      ];
      return series(facts.filter(Boolean)).join("");
    },
    csv: `/api/tournaments/${id}?format=csv`,
  });
}

/** @param {Tournament} tournament */
export function teamActions(tournament) {
  const { id, team_standings: teams } = tournament;
  if (!teams[0]?.rounds.length) return false;
  return eventActions(tournament, {
    title: t("{tournament}: teams", { tournament: tournament.name }),
    rows: teams.map((row) => ({ ...row, name: row.team })),
    // Translators: a column: 1st, 2nd and so on.
    headings: [t("Place"), t("Team")],
    columns: [[t("Players"), (row) => row.size], ...scoreColumns(tournament)],
    result: (row) => pointCount(rounded(row.points)),
    csv: `/api/tournaments/${id}?format=csv&teams=1`,
  });
}

/** @param {Tournament} tournament
 * @returns {import("../ui/table-rows.js").Table<TournamentRow | TeamStanding>["columns"]} */
function scoreColumns({ standings, voided, corrections }) {
  /** @param {number} round @returns {ReturnType<typeof scoreColumns>[0]} */
  const column = (round) => {
    const isVoid = voided.some((each) => each.round === round && !each.replayed);
    const corrected = corrections.filter((each) => each.round === round);
    return [
      isVoid ? t("R{round} void", { round }) : t("R{round}", { round }),
      (row) => {
        const points = row.rounds[round - 1];
        const mark = "player" in row && corrected.some(({ player }) => player === row.player);
        return points === null ? "–" : `${mark ? "†" : ""}${teamPoints(points)}`;
      },
    ];
  };
  const rounds = (standings[0]?.rounds ?? []).map((_, index) => column(index + 1));
  return [...rounds, [t("Points"), (row) => teamPoints(row.points)]];
}

/** Adds what both tables say: the club, the day, and the organisers' changes.
 * @template {import("../ui/table-rows.js").Row} R
 * @param {Tournament} tournament @param {import("../ui/table-rows.js").Table<R>} table */
function eventActions(tournament, table) {
  const { club, ending, standings, latest_round: latest, voided, corrections } = tournament;
  if (club && !clubs && identity()) {
    clubs = [];
    read("/api/clubs")
      .then((answer) => clubs?.push(...answer.clubs))
      .catch(() => {}); // The sheet then does without the club's name.
  }
  const playedOn = new Date(Number(latest?.starts_at));
  const day = playedOn.toLocaleDateString(LOCALE, { dateStyle: "long" });
  const voids = voided.map(({ round, replayed, reason }) =>
    replayed
      ? t("Round {round} was dealt again: {reason}", { round, reason })
      : t("Round {round} is void: {reason}", { round, reason }),
  );
  const changes = corrections.map(({ round, name, was, points, reason }) =>
    was === null
      ? t("† Round {round}, {name}: corrected to {points}. {reason}", {
          round,
          name,
          points,
          reason,
        })
      : t("† Round {round}, {name}: corrected from {was} to {points}. {reason}", {
          round,
          name,
          was,
          points,
          reason,
        }),
  );
  return tableActions({
    ...table,
    get owner() {
      return clubs?.find(({ id }) => id === club)?.name;
    },
    title: t("{title}, {date}", { title: table.title, date: day }),
    provisional: !ending || standings.some((row) => row.held),
    notes: [ending !== null && ending !== "finished" && ENDINGS[ending], ...voids, ...changes],
  });
}
