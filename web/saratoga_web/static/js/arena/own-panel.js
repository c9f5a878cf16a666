// What happens next, how the visitor did, and how to take part.
import { h } from "../lib/dom.js";
import { noun, ordinal } from "../lib/format.js";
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
  stopped: ["You are sitting out.", "Deal me in"],
  idle: ["You seemed to be away, so we stopped dealing you in. Your points are safe.", "I’m back"],
  elsewhere: ["Your seat has moved to another tab or device.", "Play here instead"],
  refused: ["", "Try again"],
};

/** @param {Feed} feed @param {Seat} seat */
export function ownPanel(feed, seat) {
  const { session } = seat;
  const { result, last } = feed.table ?? {};
  const [caption, time] = feed.offline ? ["Reconnecting…"] : upNext(feed, seat);
  const [when, game] = comingGame(feed, seat);
  return [
    h(
      "p",
      "up-next",
      h("span", time ? "" : "alone", caption),
      time && h("strong", { role: "timer" }, time),
      game && h("span", "", `${when}: ${GAMES[game].title} · `, howToPlay(game)),
    ),
    figures(feed, seat),
    last?.interrupted &&
      !feed.round &&
      h("p", "", `The server was down during round ${last.round}, so it scores nothing.`),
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
    return ["Your cards come in", timeUntil(Number(session.race.starts_at), now)];
  if (!rest && !session) return ["Finding you a seat…"];
  if (!arena) return ["Connecting…"];
  const { round, starts_at: start, ends_at: end } = arena;
  if (start === null || end === null) return ["The table is free"];
  if (now < start) return [`Round ${round} starts in`, timeUntil(start, now)];
  return now < end ? [`Round ${round} ends within`, timeUntil(end, now)] : ["Counting the points…"];
}

/** The game that the visitor would be dealt.
 * @param {Feed} feed @param {Seat} seat @returns {[when: string, game?: string]} */
function comingGame(feed, { session }) {
  const { arena } = feed;
  if (session?.me?.status === "playing") return ["Next", session.race.game];
  const closed = session || feed.now() >= (arena?.closes_at ?? Infinity);
  return closed ? ["Next", arena?.next_game] : [feed.round ? "Now" : "Next", arena?.game];
}

/** @param {Feed} feed @param {Seat} seat */
function figures({ table, round }, { session }) {
  const { you, result, total = 0 } = table ?? {};
  const finished = session?.me?.status !== "playing" && session?.me;
  const latest = !finished && !round && result;
  const all = [
    finished && scoreFigure(session.race, finished),
    latest && stat(`+${latest.points}`, "last round"),
    you && stat(you.points.toLocaleString("en"), `${noun(you.points, "point")} today`),
    you && total > 1 && stat(ordinal(you.rank), `of ${total.toLocaleString("en")}`),
  ];
  const attributes = { class: "stats", role: "group", "aria-label": "Your standing" };
  return all.some(Boolean) && h("div", attributes, all);
}

/** @param {Feed} feed @param {Seat} seat */
function part({ arena }, seat) {
  const tooLate = arena && Number(seat.session?.race.arena_round) > arena.round;
  const promise = tooLate
    ? "This round is nearly over, so you’re in the next."
    : seat.session && "You’re in the next round.";
  const [words, label] = seat.rest ? RESTS[seat.rest] : [promise];
  const sitOut = button("Sit out", () => seat.stop("stopped"), "plain");
  return [
    h("p", { role: "status" }, seat.trouble || words, !label && [" ", sitOut]),
    label && actions(button(label, () => seat.play(), "gold")),
  ];
}
