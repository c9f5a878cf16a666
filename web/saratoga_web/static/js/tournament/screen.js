// A tournament on a projector or a stream. It runs unattended, so it must recover by itself.
import { cardFan } from "../art/face.js";
import { h, update } from "../lib/dom.js";
import { noun, ordinal, plural, resultTime } from "../lib/format.js";
import { keepAwake } from "../lib/wake-lock.js";
import { publicUrl, site } from "../net/api.js";
import { GAMES } from "../rules/games.js";
import { avatar } from "../ui/avatar.js";
import { nameOf, verbatim } from "../ui/names.js";
import { mount } from "../ui/page.js";
import { LeaderBoards } from "./boards.js";
import { Feed, isPlaying } from "./feed.js";
import { entrant, movement, podium, progressBars } from "./standings.js";
import { ENDINGS, lacksPlayers, orderInWords, outageNote, takesEntries, upNext } from "./status.js";
import { outline, roundName, timeUntil } from "./words.js";

const TICK_MS = 250;
const CROWD = 18;
const ROWS = 8;
const FINISHES = 4;

// Kept, because building it afresh would take the boards off the page at every tick.
const play = h("div", "scene play");

/** @param {string} id */
export async function showScreen(id) {
  // A link for a projector is often typed, on a keyboard that may give capitals.
  const query = new URLSearchParams(location.search.toLowerCase());
  const token = new URLSearchParams(location.hash.slice(1).toLowerCase()).get("key");
  const element = h("div", `screen felt ${query.has("transparent") ? "transparent" : ""}`);
  await site();
  mount("overlay", "Tournament screen", element);
  const draw = () => {
    const { tournament } = feed;
    if (tournament) update(element, heading(feed, tournament), scene(feed, tournament, boards));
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
  const { name, latest_round: round, state, champions } = tournament;
  const now = feed.now();
  const [caption, time] = feed.offline ? ["Reconnecting…"] : upNext(tournament, now);
  const playing = round && isPlaying(tournament);
  const subject = playing
    ? `${roundName(tournament)} · ${GAMES[round.game].title}`
    : state === "running" && !round?.interrupted
      ? `After ${roundName(tournament).toLowerCase()} · ${orderInWords(tournament)}`
      : outline(tournament);
  const saidBelow = !feed.offline && (state === "over" || (playing && now < round.starts_at));
  return h(
    "header",
    "screen-head",
    h("div", "", h("h1", "", verbatim(name)), h("p", "", subject)),
    champions.length === 1 && h("h2", "screen-winner", verbatim(champions[0].name), " wins!"),
    !saidBelow && h("p", "screen-clock", h("span", "", caption), time && h("strong", "", time)),
  );
}

/** @param {Feed} feed @param {Tournament} tournament @param {LeaderBoards} boards */
function scene(feed, tournament, boards) {
  const { state, ending, champions, latest_round: round } = tournament;
  const hasBoards = boards.follow();
  if (ending) return champions.length ? finale(tournament) : notice(ENDINGS[ending]);
  if (state === "waiting" || !round) return welcome(tournament);
  if (round.interrupted) return notice(outageNote(tournament) || "");
  if (round.over) return interval(tournament);
  const seconds = Math.ceil((round.starts_at - feed.now()) / 1000);
  if (seconds > 0 || !feed.live) return countdown(tournament, seconds);
  const { leaders, playing, players } = feed.live;
  const delay = round.spectator_delay_s;
  const lateness = hasBoards
    ? delay > 0 && ` · boards ${delay} s behind`
    : boards.dueInMs > 0 && ` · boards in ${timeUntil(boards.dueInMs, 0)}`;
  const side = h(
    "section",
    "plate",
    h(
      "p",
      "muted",
      `${playing.toLocaleString("en")} of ${players.toLocaleString("en")} playing`,
      lateness,
    ),
    progressBars(leaders),
  );
  play.classList.toggle("no-boards", !hasBoards);
  update(play, hasBoards && boards.element, side);
  return [play, ticker(feed.live)];
}

/** @param {string} text */
function notice(text) {
  return h("div", "scene centre", cardFan(["JC", "QH", "KS"]), h("h2", "plate", text));
}

/** @param {Tournament} tournament @param {string} words */
function invitation({ id }, words) {
  const src = `/api/tournaments/${id}/qr.svg?origin=${encodeURIComponent(publicUrl())}`;
  return h(
    "section",
    "plate invitation",
    h("h2", "", words),
    h("img", { src, alt: "QR code of the tournament’s page" }),
    h("p", "", publicUrl().replace(/^https?:\/\//, ""), h("wbr"), `/t/${id}`),
  );
}

/** @param {Tournament} tournament */
function welcome(tournament) {
  const { arrivals, total } = tournament;
  const chips = arrivals.map((each) =>
    h("li", { "data-player": each.id }, avatar(each), nameOf(each, arrivals)),
  );
  const count = [h("strong", "", total.toLocaleString("en")), ` ${noun(total, "player")}`];
  return h(
    "div",
    "scene welcome",
    invitation(tournament, "Scan to play"),
    h(
      "section",
      "plate",
      h("h2", "", total ? count : "Be the first to join"),
      total === 1 && h("p", "muted", "It needs a second player to start."),
      total
        ? h("ul", `arrivals ${total > CROWD ? "crowd" : ""}`, chips)
        : cardFan(["JC", "QH", "KS"]),
    ),
  );
}

/** @param {Tournament} tournament @param {number} seconds */
function countdown({ round }, seconds) {
  return h(
    "div",
    "scene centre starting",
    h("h2", "plate", `Round ${round}`),
    h("strong", { "data-key": seconds }, seconds > 0 ? seconds : "Go!"),
  );
}

/** @param {LiveMessage} live */
function ticker({ finishers, cleared }) {
  const items = finishers
    .slice(0, FINISHES)
    .map((each, index) =>
      h(
        "li",
        { "data-player": each.player },
        h("span", "position", ordinal(cleared - index)),
        nameOf(each, finishers),
        h("span", "number", resultTime(each.time_ms ?? 0)),
      ),
    );
  const nobody = h("li", "muted", "Nobody has cleared the board yet");
  return h("ol", { class: "plate ticker", "aria-label": "Finishes" }, cleared ? items : nobody);
}

/** @param {TournamentRow[]} rows @param {Tournament} tournament */
function ranking(rows, { standings, state }) {
  const over = state === "over";
  const items = rows.map((row) => {
    const gained = !over && row.rounds.at(-1);
    return h(
      "li",
      { class: row.out && !over ? "out" : null, "data-player": row.player },
      h("span", "position", row.rank),
      entrant(row, standings, over),
      !over && movement(row),
      h("span", "gained", gained ? `+${gained}` : ""),
      h("strong", "number", row.points),
    );
  });
  return h("ol", { class: "ranking", "aria-label": "Standings" }, items);
}

/** @param {Tournament} tournament */
function interval(tournament) {
  const { standings, format, remaining, total, next_game: game } = tournament;
  const field = format === "knockout" ? `${remaining} of ${total} left` : plural(total, "player");
  const next = game && !lacksPlayers(tournament) && `Next: ${GAMES[game].title}`;
  const table = h(
    "section",
    "plate",
    h("p", "muted split", h("span", "", field), h("span", "", next)),
    ranking(standings.slice(0, ROWS), tournament),
  );
  const more = standings.slice(ROWS, 2 * ROWS);
  const beside = takesEntries(tournament)
    ? invitation(tournament, "Join the next round")
    : more.length > 0 && h("section", "plate", h("p", "", "\u00a0"), ranking(more, tournament));
  return h("div", "scene interval", table, beside);
}

/** @param {Tournament} tournament */
function finale(tournament) {
  const others = tournament.standings.slice(3, 3 + ROWS - 1);
  const suits = [..."♠♥♣♦♥♠♦♣♠♥♣♦"].map((suit) => h("i", "", suit));
  return h(
    "div",
    "scene finale",
    h("div", { class: "confetti", "aria-hidden": "true" }, suits),
    podium(tournament),
    others.length > 0 && h("section", "plate", ranking(others, tournament)),
  );
}
