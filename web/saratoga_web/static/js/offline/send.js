// Takes finished offline games to their player's history. The server knows a game by its id, so
// it is safe to send one again, or from two tabs at once.

import { device } from "../lib/storage.js";
import { sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { ensureIdentity, identity } from "../net/identity.js";
import { whenOnline } from "../net/reach.js";
import { serverWords } from "../net/server-words.js";
import { showBanner } from "../ui/banner.js";
import { confirmed } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { findGame, followOwner, forgetGame, storedGames } from "./store.js";

const BATCH = { games: 20, bytes: 250_000 };
const LONGEST_PAUSE_MS = 30_000;

/** Games that made the server turn a whole request away. They wait for another page, and perhaps
 * another release. @type {Set<string>} */
const setAside = new Set();
let sending = false;

function begun() {
  const player = identity()?.id;
  return storedGames().filter(({ log, owner = player }) => log.length && owner === player);
}

const finished = () => begun().filter(({ id, ended_at }) => ended_at && !setAside.has(id));

/** @param {number} most */
function nextBatch(most) {
  let bytes = 0;
  return finished()
    .slice(0, most)
    .map(({ id, game, deal, log, ended_ms, ended_at, paused }) => {
      return { id, game, deal, log, ended_ms, ended_at, paused };
    })
    .filter((game, index) => {
      bytes += JSON.stringify(game).length;
      return !index || bytes < BATCH.bytes;
    });
}

async function sendAll() {
  if (!finished().length) return;
  // Someone who is about to sign in must not first be given another account.
  if (!identity() && location.pathname === "/link") return;
  await ensureIdentity();
  let most = BATCH.games;
  let count = 0;
  /** @type {string[]} */
  const reasons = [];
  try {
    for (let games = nextBatch(most); games.length; games = nextBatch(most)) {
      /** @type {OfflineResult[]} */
      let results = [];
      try {
        // Not `asPlayer`, which would give a deleted account's games to a new one.
        const body = { sent_at: Date.now(), games };
        ({ results } = await asMyself("POST", "/api/me/offline-games", body));
      } catch (error) {
        if (!hasCode(error, "bad_message")) throw error;
        if (games.length === 1) setAside.add(games[0].id);
        most = games.length === 1 ? BATCH.games : 1;
      }
      for (const [index, { error }] of results.entries()) {
        if (!findGame(games[index].id)) continue; // Another tab has told of it.
        forgetGame(games[index].id);
        if (error) reasons.push(serverWords(error.message, error));
        else count++;
      }
    }
  } finally {
    tell(count, reasons);
  }
}

/** @param {number} count how many were entered @param {string[]} reasons one for each refused */
function tell(count, reasons) {
  if (count) {
    toast(
      t(
        "{count, plural, one {# offline game is} other {# offline games are}} now in your history.",
        { count },
      ),
    );
  }
  if (!reasons.length) return;
  const refused = t(
    "The server refused {count, plural, one {# offline game} other {# offline games}}.",
    { count: reasons.length },
  );
  showBanner([refused, ...new Set(reasons)].join(" "), t("Dismiss"), () => {});
}

/** Before this device leaves its account: sends what it can, and asks about the rest. */
export async function mayLeaveGames() {
  if (!identity()) return true;
  await sendAll().catch(() => {});
  const count = begun().length;
  const loss = t(
    `{count, plural, one {# offline game is} other {# offline games are}} unfinished or unsent, and
    would be lost.`,
    { count },
  );
  return !count || confirmed(t("Lose your offline games?"), loss, t("Go on"), "danger");
}

/** Waits out a lost connection and a rate limit. After any other failure the next page tries. */
export async function sendWhenOnline() {
  if (sending) return;
  sending = true;
  for (let pause = 1000; finished().length; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    await whenOnline();
    try {
      await sendAll();
      break;
    } catch (error) {
      if (!hasCode(error, "offline", "rate_limited", "unavailable")) break;
      await sleep(Math.max(pause, error.retryAfterMs));
    }
  }
  sending = false;
}

/** For every page. */
export function keepSending() {
  /** @type {Element | undefined} */
  let notice;
  const follow = () => {
    // Stored until it is dismissed, since a sign-out may lead straight to another page.
    const count = followOwner() + device.get("lostGames");
    if (count) {
      device.set("lostGames", count);
      const words = t(
        `{count, plural, one {# offline game was} other {# offline games were}} never sent, and had to be
        removed with your account.`,
        { count },
      );
      notice?.remove();
      notice = showBanner(words, t("Dismiss"), () => device.set("lostGames", null));
    }
    sendWhenOnline();
  };
  addEventListener("identitychange", follow);
  follow();
}
