// What happens next, how the visitor did, and how to take part.

import { h } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { number } from "../lib/language.js";
import { t } from "../lib/words.js";
import { heldNotice } from "../play/held.js";
import { GAMES } from "../rules/games.js";
import { scoreFigure } from "../tournament/heat-table.js";
import { reviewNotice } from "../tournament/own-review.js";
import { timeUntil } from "../tournament/words.js";
import { actions, button, stat } from "../ui/controls.js";
import { howToPlay } from "../ui/rules-dialog.js";

/** @typedef {import("./feed.js").ArenaFeed} Feed @typedef {import("./seat.js").ArenaSeat} Seat */

/** What to say, and the label of the way back in. */
const RESTS = {
  // Translators: a button that asks to be given cards again.
  stopped: [t("You are sitting out."), t("Deal me in")],
  idle: [
    t("You seemed to be away, so we stopped dealing you in. Your points are safe."),
    t("I’m back"),
  ],
  elsewhere: [t("Your seat has moved to another tab or device."), t("Play here instead")],
  refused: ["", t("Try again")],
};

/** @param {Feed} feed @param {Seat} seat */
export function ownPanel(feed, seat) {
  const { session } = seat;
  const { result, last } = feed.table ?? {};
  const [caption, time] = feed.offline ? [t("Reconnecting…")] : upNext(feed, seat);
  const [begun, game] = comingGame(feed, seat);
  const title = game ? GAMES[game].title : "";
  const coming = begun ? t("Now: {game}", { game: title }) : t("Next: {game}", { game: title });
  return [
    h(
      "p",
      "up-next",
      h("span", time ? "" : "alone", caption),
      time && h("strong", { role: "timer" }, time),
      game && h("span", "", coming, " · ", howToPlay(game)),
    ),
    figures(feed, seat),
    last?.interrupted &&
      !feed.round &&
      h(
        "p",
        "",
        t("The server was down during round {round}, so it scores nothing.", { round: last.round }),
      ),
    session?.me && heldNotice(session.race, session.me),
    result?.held && reviewNotice(result.race, JSON.stringify(feed.table?.you)),
    part(feed, seat),
  ];
}

/** A caption, and perhaps the time until then.
 * @param {Feed} feed @param {Seat} seat @returns {[string, string?]} */
function upNext(feed, { session, rest }) {
  const { arena } = feed;
  const now = feed.now();
  if (session?.me?.status === "playing")
    // Translators: a countdown follows, on a line of its own.
    return [t("Your cards come in"), timeUntil(Number(session.race.starts_at), now)];
  if (!rest && !session) return [t("Finding you a seat…")];
  if (!arena) return [t("Connecting…")];
  const { round, starts_at: start, ends_at: end } = arena;
  // Translators: nobody is playing in the arena.
  if (start === null || end === null) return [t("The table is free")];
  // Translators: a countdown follows, on a line of its own.
  if (now < start) return [t("Round {round} starts in", { round }), timeUntil(start, now)];
  return now < end
    ? // Translators: a countdown follows, on a line of its own.
      [t("Round {round} ends within", { round }), timeUntil(end, now)]
    : [t("Counting the points…")];
}

/** The game that the visitor would be dealt.
 * @param {Feed} feed @param {Seat} seat @returns {[begun: boolean, game?: string]} */
function comingGame(feed, { session }) {
  const { arena } = feed;
  if (session?.me?.status === "playing") return [false, session.race.game];
  const closed = session || feed.now() >= (arena?.closes_at ?? Infinity);
  return closed ? [false, arena?.next_game] : [Boolean(feed.round), arena?.game];
}

/** @param {Feed} feed @param {Seat} seat */
function figures({ table, round }, { session }) {
  const { you, result, total = 0 } = table ?? {};
  const finished = session?.me?.status !== "playing" && session?.me;
  const latest = !finished && !round && result;
  const all = [
    finished && scoreFigure(session.race, finished),
    // Translators: under the points won in the latest round.
    latest && stat(`+${latest.points}`, t("last round")),
    you &&
      stat(
        number(you.points),
        // Translators: under the figure.
        t("{count, plural, one {point} other {points}} today", { count: you.points }),
      ),
    // Translators: under a place, such as "3rd". {total} is how many play.
    you && total > 1 && stat(ordinal(you.rank), t("of {total}", { total })),
  ];
  const attributes = { class: "stats", role: "group", "aria-label": t("Your standing") };
  return all.some(Boolean) && h("div", attributes, all);
}

/** @param {Feed} feed @param {Seat} seat */
function part({ arena }, seat) {
  const tooLate = arena && Number(seat.session?.race.arena_round) > arena.round;
  const promise = tooLate
    ? t("This round is nearly over, so you’re in the next.")
    : seat.session && t("You’re in the next round.");
  const [words, label] = seat.rest ? RESTS[seat.rest] : [promise];
  // Translators: a button: stop being dealt in.
  const sitOut = button(t("Sit out"), () => seat.stop("stopped"), "plain");
  return [
    h("p", { role: "status" }, seat.trouble || words, !label && [" ", sitOut]),
    label && actions(button(label, () => seat.play(), "gold")),
  ];
}
