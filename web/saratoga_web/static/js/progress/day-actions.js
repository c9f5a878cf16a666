import { longDay, resultTime } from "../lib/format.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { tableActions } from "../ui/table-actions.js";
import { tallyWords } from "../ui/tally-words.js";

/** @typedef {UnfinishedEntry & Partial<LeaderboardEntry>} Attempt */

export const ESTABLISHED_ONLY = t("Only established players are listed.");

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
    title: t("Daily deal, {game}, {day}", {
      game: GAMES[board.game].title,
      day: longDay(board.day),
    }),
    provisional: board.now < board.closes_at,
    rows: attempts(board),
    offset,
    total: board.total + board.unfinished_total,
    read: async (range) => attempts(await read(`${route}&${range}`)),
    columns: [
      [tallyWords(board).heading, (row) => row.home],
      [t("Hints"), (row) => (row.assisted ? t("Yes") : null)],
      [t("Moves"), (row) => row.move_count ?? null],
      [t("Time"), ({ time_ms }) => (time_ms === undefined ? null : resultTime(time_ms))],
    ],
    result: ({ time_ms, assisted, home }) => {
      if (time_ms === undefined) return tallyWords(board).brief(home, board.goal);
      const time = resultTime(time_ms);
      return assisted ? t("{time} with hints", { time }) : time;
    },
    notes: [filtered && ESTABLISHED_ONLY],
    csv: `${route}&format=csv`,
  });
}
