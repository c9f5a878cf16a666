import { device } from "../lib/storage.js";
import { markDevice } from "./device-mark.js";
import { hasCode, request } from "./http.js";

const MOODS = `Amber Bold Brisk Calm Canny Clever Daring Dapper Deft Eager Gallant Gentle Jolly Keen
  Lively Lucky Merry Nimble Patient Plucky Quiet Rapid Sly Steady Sunny Swift Velvet Witty`;
const CREATURES = `Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibis Lark Lynx Magpie
  Marten Moose Newt Otter Owl Panda Plover Puffin Raven Robin Seal Stoat Tiger Wren`;

const RENEW_RECOVERY_MS = 86_400_000;

/** @type {Promise<Identity> | null} */
let signingUp = null;
/** Global, because recover.js and main.js each bundle a copy of this module. */
const shared = /** @type {{recovery?: Promise<Recovery>}} */ (globalThis);

/** @returns {Identity | null} null until this browser has needed a player */
export function identity() {
  return device.get("identity");
}

/** @param {Identity | null} player */
export function storeIdentity(player) {
  device.set("identity", player);
  if (player) device.set("name", player.name);
  keepRecoverable();
  dispatchEvent(new Event("identitychange"));
}

/** Fires `identitychange` here when another tab changes or deletes the player. */
export function followOtherTabs() {
  addEventListener("storage", ({ key }) => {
    if (key === "saratoga.identity") dispatchEvent(new Event("identitychange"));
  });
}

/** Calls `listener` once the present player has been deleted or replaced.
 * @param {() => void} listener */
export function onPlayerGone(listener) {
  const id = identity()?.id;
  const check = () => {
    if (identity()?.id === id) return;
    removeEventListener("identitychange", check);
    listener();
  };
  if (id) addEventListener("identitychange", check);
}

/** Safari erases a site's storage after a week away, but spares a cookie that its server set. */
export async function keepRecoverable() {
  const player = identity();
  const last = device.get("recoverable");
  if (!player || (last?.id === player.id && Date.now() - last.at < RENEW_RECOVERY_MS)) return;
  try {
    await request("PUT", "/api/recovery", { token: player.token, keepalive: true });
    device.set("recoverable", { id: player.id, at: Date.now() });
  } catch (error) {
    // After any other failure, the next page tries again.
    if (hasCode(error, "bad_token")) discardToken(player.token);
  }
}

/** Restores the player from the recovery cookie, if storage has been erased or is blocked. */
export async function recoverIdentity() {
  if (identity()) return;
  shared.recovery ??= request("POST", "/api/recovery").catch((error) => {
    delete shared.recovery;
    throw error;
  });
  const { player } = await shared.recovery;
  if (!player) return;
  // Only the answer "nobody" is reused, since a recovered player may be deleted later.
  delete shared.recovery;
  if (!identity()) storeIdentity(player);
}

/** @returns {string} */
export function playerName() {
  if (!device.get("name")) device.set("name", `${pick(MOODS)} ${pick(CREATURES)}`);
  return device.get("name");
}

/** @param {string} words */
function pick(words) {
  const list = words.split(/\s+/);
  return list[Math.floor(Math.random() * list.length)];
}

/** Players are made at the last moment, so that mere visitors leave nothing on the server.
 * @param {string} [name] @returns {Promise<Identity>} */
export async function ensureIdentity(name) {
  markDevice();
  // Recovery comes first, because signing up overwrites the recovery cookie.
  await recoverIdentity();
  const known = identity();
  if (known) return known;
  signingUp ??= request("POST", "/api/players", { body: { name: name ?? playerName() } })
    .then((player) => {
      // Another tab may have signed up meanwhile, and may already be seated.
      const chosen = identity() ?? player;
      storeIdentity(chosen);
      return chosen;
    })
    .finally(() => {
      signingUp = null;
    });
  return signingUp;
}

/** Forgets a player whom the server no longer knows, and has the page say so.
 * @param {string} token */
export function discardToken(token) {
  if (identity()?.token !== token) return;
  device.set("accountGone", true);
  forgetPlayer();
}

/** The name goes too: whoever deletes an account does not want it published again. */
export function forgetPlayer() {
  device.set("name", null);
  device.set("recoverable", null);
  storeIdentity(null);
}
