// The arena's one page: the table while the visitor plays, and the standings in between.

import { ArenaFeed } from "../arena/feed.js";
import { heatPlaces } from "../arena/heat.js";
import { ownPanel } from "../arena/own-panel.js";
import { ArenaSeat } from "../arena/seat.js";
import { lastRound, todaysTable } from "../arena/tables.js";
import { h, update } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { keepAwake } from "../lib/wake-lock.js";
import { t } from "../lib/words.js";
import { site } from "../net/api.js";
import { ApiError } from "../net/http.js";
import { reactionBar } from "../reactions/bar.js";
import { LeaderBoards } from "../tournament/boards.js";
import { livePanel } from "../tournament/live-panel.js";
import { CLOCK_LOCALE } from "../tournament/words.js";
import { attentionOffer } from "../ui/attention.js";
import { playingAs } from "../ui/names.js";
import { mount, showDeadEnd, showFailure } from "../ui/page.js";
import { holdOffTaps } from "../ui/stray-taps.js";

const TICK_MS = 250;
const DAY_MS = 86_400_000;

export async function showArena() {
  const { arena: open, spectator_delay_ms } = await site();
  if (!open) return showClosed();
  const [summary, rules] = [h("p"), h("ul", "terms")];
  const own = h("section", "panel felt own-panel");
  const live = h("section", "panel");
  const [results, today] = [h("section", "panel roster"), h("section", "panel roster")];
  const about = [h("h2", "", t("How it works")), rules, playingAs(), attentionOffer()];
  const element = h(
    "div",
    "page tournament arena",
    h("header", "page-head split", h("h1", "", t("The arena")), summary),
    h(
      "div",
      "columns",
      h("div", "stack", own, live, results),
      h("div", "stack", today, h("section", "panel", about)),
    ),
  );
  /** @type {(() => void) | null} */
  let showAll = () => {
    showAll = drawn = null;
    tick();
  };
  /** @type {typeof feed.table} */
  let drawn = null;
  let ended = false;

  const tick = () => {
    if (ended) return;
    seat.follow();
    keepAwake(!seat.rest);
    if (seat.seated) return boards.stop();
    const { arena, table } = feed;
    const { session } = seat;
    const finished = session && session.me?.status !== "playing";
    const others = Boolean(feed.live?.playing);
    update(summary, company(arena));
    update(rules, arena && rulesInWords(arena).map((text) => h("li", "", text)));
    update(own, ownPanel(feed, seat));
    update(
      live,
      others ? livePanel(feed, boards, t("Round {round}", { round: arena?.round ?? 0 })) : null,
    );
    if (!others) boards.stop();
    const result = finished
      ? // Translators: the group of players that one races in a round.
        [h("h2", "", t("Your heat")), heatPlaces({ ...session.race, players: session.players })]
      : table && !others && lastRound(table, seat.previous);
    // In a break, reactions go to the coming heat, in which those who play on meet again.
    update(results, result && [result, reactionBar(session)]);
    if (table && arena && table !== drawn) {
      drawn = table;
      update(today, todaysTable(table, arena.game, showAll));
    }
    if (element.isConnected) return;
    mount("page", t("The arena"), element);
    holdOffTaps(element);
  };
  const feed = new ArenaFeed(tick, ({ code, message }) => {
    ended = true;
    seat.stop("refused");
    boards.stop();
    keepAwake(false);
    if (code === "not_found") showClosed();
    else showFailure(new ApiError(code, message));
  });
  feed.spectatorDelayMs = spectator_delay_ms;
  const seat = new ArenaSeat(feed, tick);
  const boards = new LeaderBoards(feed);
  setInterval(tick, TICK_MS);
  tick();
}

function showClosed() {
  showDeadEnd(
    t("The arena is closed"),
    t("This server does not run one. There are other ways to race."),
  );
}

/** @param {ArenaMessage | null} arena */
function company(arena) {
  const count = arena?.players;
  return count
    ? t("{count, plural, one {# person} other {# people}} in this round", { count })
    : t("Always open");
}

/** @param {ArenaMessage} arena */
function rulesInWords({ round_s, now }) {
  const midnight = new Date(now - (now % DAY_MS) + DAY_MS);
  const time = midnight.toLocaleTimeString(CLOCK_LOCALE, { timeStyle: "short" });
  return [
    t("Everyone gets the same cards, for up to {duration}. Each deal can be won. No hints.", {
      duration: duration(round_s),
    }),
    t("You score a point for each person you beat, and one for clearing the board."),
    t("Bots fill empty seats. They give no points, and are not in the table."),
    t("The table starts afresh each day at {time}, your time.", { time }),
  ];
}
