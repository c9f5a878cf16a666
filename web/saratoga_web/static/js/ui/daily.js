// The daily deal's results, as the leaderboard page and the end of an attempt both show them.

import { h } from "../lib/dom.js";
import { longDay, ordinal, percent, resultTime } from "../lib/format.js";
import { forSharing } from "../lib/language.js";
import { dailyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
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
  const place = you.rank;
  if (filtered) {
    return you.established
      ? t(
          `You are {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} among
          established players.`,
          { place },
        )
      : t(
          `You would be {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} among
          established players.`,
          { place },
        );
  }
  // The percentile is left out in a small field, and for the lower half.
  const share = Math.ceil((100 * you.rank) / total);
  return total >= 20 && share <= 50
    ? t(
        `You are {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} of {total},
        in the top {share}.`,
        { place, total, share: percent(share) },
      )
    : t("You are {place, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} of {total}.", {
        place,
        total,
      });
}

/** What put an entry above the next, if their times did not.
 * @param {LeaderboardEntry} entry @param {LeaderboardEntry | undefined} next */
function tieBreak(entry, next) {
  if (!next || next.time_ms > entry.time_ms) return null;
  // Translators: "no hint", "fewer moves" and "finished earlier" are badges that say why a player
  // is above another with the same time.
  if (entry.assisted !== next.assisted) return t("no hint");
  return entry.move_count < next.move_count ? t("fewer moves") : t("finished earlier");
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
      // Translators: a badge on a result for which a hint was used.
      entry.assisted && badge(t("assisted")),
      decider && [" ", badge(decider)],
    );
    const replay = replays ? [link(t("Replay"), `/replay/${entry.race}`)] : [];
    const cells = [rankCell(entry, filtered), name, time, entry.move_count, ...replay];
    return { cells, mine: entry.player === you?.player };
  });
  /** @type {[string, string][]} */
  const columns = [
    ["#", "rank"],
    [t("Player"), "grow"],
    [t("Time"), "number"],
    [t("Moves"), "number"],
  ];
  return dataTable(
    t("Leaderboard"),
    replays ? [...columns, [t("Watch"), "number"]] : columns,
    rows,
  );
}

/**
 * Copies a result that names no card and no deal number.
 * @param {{game: string, day: string | null, club?: string | null}} deal
 * @param {Pick<Player, "time_ms" | "move_count" | "assisted"> & Partial<Player>} result
 * @param {Leaderboard | null} board
 */
export function shareResult(deal, { time_ms, move_count, assisted, held, ruled, home }, board) {
  const { todayPath } = dailyOf(deal);
  const { title, goal } = GAMES[deal.game];
  const count = home ?? goal;
  const eighths = Math.floor((8 * count) / goal);
  const time = time_ms === null ? "" : resultTime(time_ms);
  const doubted = ruled
    ? t("Cleared in {time}, not counted", { time })
    : t("Cleared in {time}, held for review", { time });
  const win = held ? doubted : t("Won in {time}", { time });
  const day = longDay(deal.day ?? "");
  const outcome = time ? win : tallyWords(deal).outOf(count, goal);
  const facts = [
    outcome,
    t("{count, plural, one {# move} other {# moves}}", { count: move_count }),
    assisted && t("with hints"),
    board?.you && t("{place} of {total}", { place: ordinal(board.you.rank), total: board.total }),
  ];
  const lines = [
    deal.club
      ? t("Saratoga club daily {game}, {day}", { game: title, day })
      : t("Saratoga daily {game}, {day}", { game: title, day }),
    "🟩".repeat(eighths) + "⬜".repeat(8 - eighths),
    facts.filter(Boolean).join(" · "),
    forSharing(publicUrl(todayPath)),
  ];
  return copy(lines.join("\n"), t("Result copied. It gives nothing away."));
}
