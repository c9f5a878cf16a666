// The daily deal's results, as the leaderboard page and the end of an attempt both show them.

import { h } from "../lib/dom.js";
import { longDay, ordinal, plural, resultTime } from "../lib/format.js";
import { dailyOf } from "../lib/race-kinds.js";
import { publicUrl, read } from "../net/api.js";
import { nameCell, rankCell, withOwnRow } from "../progress/player-rows.js";
import { GAMES } from "../rules/games.js";
import { dataTable, link } from "./controls.js";
import { badge } from "./names.js";
import { copy } from "./share.js";
import { tallyWords } from "./tally-words.js";

const LEADERS_SHOWN = 3;

/** The top of a daily attempt's leaderboard. @param {Race} race @returns {Promise<Leaderboard>} */
export function fetchLeaders(race) {
  return read(`${dailyOf(race).tableRoute}?limit=${LEADERS_SHOWN}`);
}

/** @param {Leaderboard} board @param {boolean} [filtered] whether newcomers are left out of it */
export function standingInWords({ you, total }, filtered = false) {
  if (!you) return "";
  if (filtered) {
    return `You ${you.established ? "are" : "would be"} ${ordinal(you.rank)} among established players.`;
  }
  const place = `You are ${ordinal(you.rank)} of ${total.toLocaleString("en")}`;
  // The percentile is left out in a small field, and for the lower half.
  const share = Math.ceil((100 * you.rank) / total);
  return total >= 20 && share <= 50 ? `${place}, in the top ${share}%.` : `${place}.`;
}

/** What put an entry above the next, if their times did not.
 * @param {LeaderboardEntry} entry @param {LeaderboardEntry | undefined} next */
function tieBreak(entry, next) {
  if (!next || next.time_ms > entry.time_ms) return null;
  if (entry.assisted !== next.assisted) return "no hint";
  return entry.move_count < next.move_count ? "fewer moves" : "finished earlier";
}

/** A page of entries, and the reader's own if that lies on another.
 * @param {Leaderboard} board @param {{replays?: boolean, filtered?: boolean}} [options] */
export function boardTable({ entries, you, deal }, { replays = false, filtered = false } = {}) {
  const shown = withOwnRow(entries, you);
  // A closed day without replays has outlived its races, so a report can name none.
  const racesKept = replays || deal === null;
  // The order goes by the millisecond, so times that only look equal show it.
  const times = new Set(shown.map((entry) => entry.time_ms));
  const exact = new Set([...times].map(resultTime)).size < times.size;
  const rows = shown.map((entry, index) => {
    const decider = tieBreak(entry, shown[index + 1]);
    const time = h("strong", "", resultTime(entry.time_ms) + (exact ? entry.time_ms % 10 : ""));
    const name = nameCell(
      racesKept ? entry : { ...entry, race: undefined },
      entry.assisted && badge("assisted"),
      decider && [" ", badge(decider)],
    );
    const replay = replays ? [link("Replay", `/replay/${entry.race}`)] : [];
    const cells = [rankCell(entry, filtered), name, time, entry.move_count, ...replay];
    return { cells, mine: entry.player === you?.player };
  });
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    ["Player", "grow"],
    ["Time", "number"],
    ["Moves", "number"],
  ];
  return dataTable("Leaderboard", replays ? [...columns, ["Watch", "number"]] : columns, rows);
}

/**
 * Copies a result that names no card and no deal number.
 * @param {{game: string, day: string | null, club?: string | null}} deal
 * @param {Pick<Player, "time_ms" | "move_count" | "assisted"> & Partial<Player>} result
 * @param {Leaderboard | null} board
 */
export function shareResult(deal, { time_ms, move_count, assisted, held, ruled, home }, board) {
  const { name, todayPath } = dailyOf(deal);
  const { title, goal } = GAMES[deal.game];
  const count = home ?? goal;
  const eighths = Math.floor((8 * count) / goal);
  const time = time_ms === null ? null : resultTime(time_ms);
  const win = held
    ? `Cleared in ${time}, ${ruled ? "not counted" : "held for review"}`
    : `Won in ${time}`;
  const outcome = time ? win : tallyWords(deal).outOf(count, goal);
  const facts = [
    outcome,
    plural(move_count, "move"),
    assisted && "with hints",
    board?.you && `${ordinal(board.you.rank)} of ${board.total.toLocaleString("en")}`,
  ];
  const lines = [
    `Saratoga ${name.toLowerCase()} ${title}, ${longDay(deal.day ?? "")}`,
    "🟩".repeat(eighths) + "⬜".repeat(8 - eighths),
    facts.filter(Boolean).join(" · "),
    publicUrl(todayPath),
  ];
  return copy(lines.join("\n"), "Result copied. It gives nothing away.");
}
