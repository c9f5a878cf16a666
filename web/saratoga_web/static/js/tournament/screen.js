// A tournament on a projector or a stream. It runs unattended, so it must recover by itself.

import { h, update } from "../lib/dom.js";
import { keepAwake } from "../lib/wake-lock.js";
import { t } from "../lib/words.js";
import { site } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { verbatim } from "../ui/names.js";
import { mount } from "../ui/page.js";
import { amendmentsOf, reasonInWords } from "./amendments.js";
import { LeaderBoards } from "./boards.js";
import { Feed, isPlaying } from "./feed.js";
import { beginTurns, inTurn, notice, side } from "./screen-parts.js";
import { finale, interval, victory } from "./screen-results.js";
import { roundScene } from "./screen-round.js";
import { welcome } from "./screen-welcome.js";
import { addedTimeNote, ENDINGS, outageNote, upNext } from "./status.js";
import { outline, roundName, withDifficulty } from "./words.js";

const TICK_MS = 250;
const HANDICAPS = t(
  "With handicaps, only part of each player’s time counts: 6:00 × 50% counts as 3:00.",
);

/** @param {string} id */
export async function showScreen(id) {
  // A link for a projector is often typed, on a keyboard that may give capitals.
  const query = new URLSearchParams(location.search.toLowerCase());
  const token = new URLSearchParams(location.hash.slice(1).toLowerCase()).get("key");
  const element = h("div", `screen felt ${query.has("transparent") ? "transparent" : ""}`);
  await site();
  mount("overlay", t("Tournament screen"), element);
  const draw = () => {
    const { tournament } = feed;
    if (!tournament) return;
    const { state, round, voided, corrections } = tournament;
    beginTurns([state, round, isPlaying(tournament), voided.length, corrections.length].join());
    update(element, heading(feed, tournament), scene(feed, tournament, boards), note(tournament));
  };
  const feed = new Feed(id, {
    token,
    unattended: true,
    onChange: draw,
    onEnd: ({ message }) => {
      boards.stop();
      update(element, notice(message));
    },
  });
  const boards = new LeaderBoards(feed);
  setInterval(draw, TICK_MS);
  keepAwake();
}

/** @param {Feed} feed @param {Tournament} tournament */
function heading(feed, tournament) {
  const { name, latest_round: round, state } = tournament;
  const now = feed.now();
  const [caption, time] = feed.offline ? [t("Reconnecting…")] : upNext(tournament, now);
  const playing = round && isPlaying(tournament);
  const subject = playing
    ? withDifficulty(`${roundName(tournament)} · ${GAMES[round.game].title}`, round)
    : state === "running" && !round?.interrupted
      ? afterRound(tournament)
      : outline(tournament);
  const winner = victory(tournament);
  const saidBelow = !feed.offline && (state === "over" || (playing && now < round.starts_at));
  return h(
    "header",
    "screen-head",
    h("div", "", h("h1", "", verbatim(name)), h("p", "", subject)),
    winner && h("h2", "screen-winner", winner),
    !saidBelow && h("p", "screen-clock", h("span", "", caption), time && h("strong", "", time)),
  );
}

/** @param {Tournament} tournament */
const afterRound = ({ round, rounds, format }) =>
  format === "knockout"
    ? t("After round {round} · Ranked by rounds survived, then points", { round })
    : t("After round {round} of {rounds} · Ranked by points", { round, rounds });

/** @param {Feed} feed @param {Tournament} tournament @param {LeaderBoards} boards */
function scene(feed, tournament, boards) {
  const { state, ending, champions, winning_teams, latest_round: round } = tournament;
  const hasBoards = boards.follow();
  const won = champions.length > 0 || winning_teams.length > 0;
  if (ending) return won ? finale(tournament) : notice(ENDINGS[ending]);
  if (state === "waiting" || !round) return welcome(tournament);
  if (round.interrupted) return withCode(notice(outageNote(tournament)), tournament);
  if (round.over) return interval(tournament);
  const seconds = Math.ceil((round.starts_at - feed.now()) / 1000);
  if (seconds > 0 || !feed.live) return withCode(countdown(tournament, seconds), tournament);
  return roundScene(tournament, feed.live, boards, hasBoards);
}

/** @param {Child} main @param {Tournament} tournament */
const withCode = (main, tournament) => h("div", "scene with-code", main, side(tournament));

/** @param {Tournament} tournament @param {number} seconds */
function countdown({ round }, seconds) {
  return h(
    "div",
    "scene centre starting",
    h("h2", "plate", t("Round {round}", { round })),
    h("strong", { "data-key": seconds }, seconds > 0 ? seconds : t("Go!")),
  );
}

/** What the organisers have changed, one thing at a time, or else how the round is scored.
 * @param {Tournament} tournament */
function note(tournament) {
  const { latest_round: round, state, format, handicaps } = tournament;
  const playing = isPlaying(tournament);
  const stops = tournament.voided.filter((each) => each.replayed);
  const stop = stops.filter((each) => each.round === tournament.round).at(-1);
  // Until a round is scored, only why it was stopped and what is new. After that a stop is no news.
  const unscored = round && (playing || round.interrupted);
  /** @param {{at: number}} change */
  const matters = ({ at }) =>
    unscored ? at >= (stop?.at ?? round.starts_at) : !stops.some((each) => each.at === at);
  const changes = amendmentsOf(tournament)
    .filter(matters)
    .map(({ what, reason }) => [what, reason && [" ", reasonInWords(reason)]]);
  const replay = playing && !stop && outageNote(tournament);
  const news = [addedTimeNote(tournament), replay, ...changes].filter(Boolean);
  if (news.length) return h("p", "plate screen-note screen-news", inTurn(news, 1));
  const rule = handicaps
    ? HANDICAPS
    : format === "relaxed" && t("Take your time: everyone who clears the board scores the same.");
  return rule && state !== "over" && h("p", "plate screen-note muted", rule);
}
