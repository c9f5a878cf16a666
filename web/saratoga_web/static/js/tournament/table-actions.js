// Printing, sharing and downloading a tournament's two tables.
import { clockTime, plural } from "../lib/format.js";
import { read } from "../net/api.js";
import { identity } from "../net/identity.js";
import { tableActions } from "../ui/table-actions.js";
import { ENDINGS } from "./status.js";

/** The visitor's clubs, which a tournament knows only by id. @type {OwnClub[] | null} */
let clubs = null;

/** @param {Tournament} tournament */
export function standingsActions(tournament) {
  const { id, standings, total, teams, handicaps, format } = tournament;
  if (!standings[0]?.rounds.length) return false;
  /** @type {[wanted: unknown, ...import("../ui/table-rows.js").Table<TournamentRow>["columns"][0]][]} */
  const columns = [
    [teams, "Team", (row) => row.team, "words"],
    [handicaps, "Handicap", ({ handicap }) => (handicap === null ? null : `${handicap}%`)],
    [format === "knockout", "Survived", (row) => row.survived],
    [standings.some((row) => row.held), "Held win", (row) => (row.held ? "Yes" : null)],
    [format !== "relaxed", "Won", (row) => row.wins],
    [format !== "relaxed", "Total time", (row) => clockTime(row.time_ms)],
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
      const facts = [survived !== null && `survived ${survived}`, plural(points, "point")];
      return [...facts, held && "a win is held"].filter(Boolean).join(", ");
    },
    csv: `/api/tournaments/${id}?format=csv`,
  });
}

/** @param {Tournament} tournament */
export function teamActions(tournament) {
  const { id, team_standings: teams } = tournament;
  if (!teams[0]?.rounds.length) return false;
  return eventActions(tournament, {
    title: `${tournament.name}: teams`,
    rows: teams.map((row) => ({ ...row, name: row.team })),
    headings: ["Place", "Team"],
    columns: [["Players", (row) => row.size], ...scoreColumns(tournament)],
    result: (row) => plural(rounded(row.points), "point"),
    csv: `/api/tournaments/${id}?format=csv&teams=1`,
  });
}

/** A team's points are means. @param {number} points */
const rounded = (points) => Math.round(points * 100) / 100;

/** @param {Tournament} tournament
 * @returns {import("../ui/table-rows.js").Table<TournamentRow | TeamStanding>["columns"]} */
function scoreColumns({ standings, voided, corrections }) {
  /** @param {number} round @returns {ReturnType<typeof scoreColumns>[0]} */
  const column = (round) => {
    const isVoid = voided.some((each) => each.round === round && !each.replayed);
    const corrected = corrections.filter((each) => each.round === round);
    return [
      isVoid ? `R${round} void` : `R${round}`,
      (row) => {
        const points = row.rounds[round - 1];
        const mark = "player" in row && corrected.some(({ player }) => player === row.player);
        return points === null ? "–" : `${mark ? "†" : ""}${rounded(points)}`;
      },
    ];
  };
  const rounds = (standings[0]?.rounds ?? []).map((_, index) => column(index + 1));
  return [...rounds, ["Points", (row) => rounded(row.points)]];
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
  const day = playedOn.toLocaleDateString("en-GB", { dateStyle: "long" });
  const voids = voided.map(({ round, replayed, reason }) =>
    replayed ? `Round ${round} was dealt again: ${reason}` : `Round ${round} is void: ${reason}`,
  );
  const changes = corrections.map(({ round, name, was, points, reason }) =>
    was === null
      ? `† Round ${round}, ${name}: corrected to ${points}. ${reason}`
      : `† Round ${round}, ${name}: corrected from ${was} to ${points}. ${reason}`,
  );
  return tableActions({
    ...table,
    get owner() {
      return clubs?.find(({ id }) => id === club)?.name;
    },
    title: `${table.title}, ${day}`,
    provisional: !ending || standings.some((row) => row.held),
    notes: [ending !== null && ending !== "finished" && ENDINGS[ending], ...voids, ...changes],
  });
}
