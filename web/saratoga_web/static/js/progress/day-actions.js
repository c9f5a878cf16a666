import { longDay, resultTime } from "../lib/format.js";
import { read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { tableActions } from "../ui/table-actions.js";
import { tallyWords } from "../ui/tally-words.js";

/** @typedef {UnfinishedEntry & Partial<LeaderboardEntry>} Attempt */

export const ESTABLISHED_ONLY = "Only established players are listed.";

/** The winners, then the others. @param {Leaderboard} board @returns {Attempt[]} */
const attempts = ({ entries, unfinished, goal }) => [
  ...entries.map((entry) => ({ ...entry, home: goal })),
  ...unfinished,
];

/** For a day's table, the site's or a club's.
 * @param {Leaderboard} board @param {string} path its route
 * @param {{offset: number, owner?: string, filtered?: boolean}} options */
export function dayActions(board, path, { offset, owner, filtered = false }) {
  const route = `${path}?established=${Number(filtered)}`;
  return tableActions({
    owner,
    title: `Daily deal, ${GAMES[board.game].title}, ${longDay(board.day)}`,
    provisional: board.now < board.closes_at,
    rows: attempts(board),
    offset,
    total: board.total + board.unfinished_total,
    read: async (range) => attempts(await read(`${route}&${range}`)),
    columns: [
      [tallyWords(board).heading, (row) => row.home],
      ["Hints", (row) => (row.assisted ? "Yes" : null)],
      ["Moves", (row) => row.move_count ?? null],
      ["Time", ({ time_ms }) => (time_ms === undefined ? null : resultTime(time_ms))],
    ],
    result: ({ time_ms, assisted, home }) => {
      if (time_ms === undefined) return tallyWords(board).brief(home, board.goal);
      return assisted ? `${resultTime(time_ms)} with hints` : resultTime(time_ms);
    },
    notes: [filtered && ESTABLISHED_ONLY],
    csv: `${route}&format=csv`,
  });
}
