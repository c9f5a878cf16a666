import { randomName } from "../lib/random-name.js";
import { device, tab } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { early } from "./call.js";
import { markDevice } from "./device-mark.js";
import { ApiError, answerTo, hasCode, request } from "./http.js";

const RENEW_RECOVERY_MS = 86_400_000;
/** All else goes with its player. Offline games do too, in `offline/`, which says what was lost. */
const DEVICES_OWN =
  /^(settings|game|variants|difficulty|learned|established-only|noArena|signedOut|accountGone|lostGames|offline\..*)$/;
const SIGNED_OUT = t(`This device has been signed out, most likely by “Sign out everywhere
  else” on another. Your account and its games are still there.`);

/** @type {Promise<Identity> | null} */
let signingUp = null;
/** @type {Promise<Recovery> | null} */
let recovery = null;

/** @returns {Identity | null} null until this browser has needed a player */
export function identity() {
  return device.get("identity");
}

/** @param {Identity | null} player */
export function storeIdentity(player) {
  const before = identity();
  if (!player || (before && before.id !== player.id))
    for (const key of device.keys()) if (!DEVICES_OWN.test(key)) device.set(key, null);
  if (player?.id === device.shunned) device.shunned = "";
  device.set("identity", player);
  if (player) {
    device.set("name", player.name);
    device.set("signedOut", null);
  }
  keepRecoverable();
  dispatchEvent(new Event("identitychange"));
}

/** Fires `identitychange` here when another tab changes or deletes the player. */
export function followOtherTabs() {
  addEventListener("storage", ({ key }) => {
    if (key === "saratoga.identity") dispatchEvent(new Event("identitychange"));
  });
}

/** Empties this tab's storage when its player goes, or has gone while it was on no page of ours. */
export function tidyAfterPlayers() {
  const tidy = () => {
    const [last, id = null] = [tab.get("player"), identity()?.id];
    const gone = last && last !== id;
    if (gone) for (const key of tab.keys()) tab.set(key, null);
    // A table that is still open would write its player back.
    if (gone || id === tab.shunned) device.shunned = tab.shunned = gone ? last : "";
    tab.set("player", id);
  };
  addEventListener("identitychange", tidy);
  tidy();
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
  if (!player) return;
  const { token } = player;
  // While a new token is awaited, this is also how the page learns which of the two works.
  const settled = last?.token === token && !device.get("nextToken");
  if (settled && Date.now() - last.at < RENEW_RECOVERY_MS) return;
  try {
    await request("PUT", "/api/recovery", { token, keepalive: true });
    if (identity()) device.set("recoverable", { token, at: Date.now() });
  } catch (error) {
    // After any other failure, the next page tries again.
    if (hasCode(error, "bad_token")) discardToken(token, error.signedOut);
  }
}

/** Restores the player from the recovery cookie, if storage has been erased or is blocked. */
export async function recoverIdentity() {
  if (identity()) return;
  const asked = early.recovery;
  early.recovery = null;
  recovery ??= (asked ? answerTo(asked) : request("POST", "/api/recovery")).catch((error) => {
    recovery = null;
    throw error;
  });
  const { player, signed_out } = await recovery;
  // The mark is false, rather than absent, once its owner has chosen to start afresh.
  if (signed_out && !identity() && device.get("signedOut") === null) markSignedOut(true);
  if (!player) return;
  // Only the answer "nobody" is reused, since a recovered player may be deleted later.
  recovery = null;
  if (!identity()) storeIdentity(player);
}

/** @returns {string} */
export function playerName() {
  if (!device.get("name")) device.set("name", randomName());
  return device.get("name");
}

/** @param {string} [name] @returns {Promise<Identity>} */
async function signUp(name) {
  /** @param {string} name */
  const ask = (name) => request("POST", "/api/players", { body: { name } });
  try {
    return await ask(name ?? playerName());
  } catch (error) {
    if (name !== undefined || !hasCode(error, "bad_message")) throw error;
    // A name that this device has kept, and the filter now refuses, must not shut its owner out.
    device.set("name", null);
    return ask(playerName());
  }
}

/** Players are made at the last moment, so that mere visitors leave nothing on the server.
 * @param {string} [name] @returns {Promise<Identity>} */
export async function ensureIdentity(name) {
  markDevice();
  // Recovery comes first, because signing up overwrites the recovery cookie.
  await recoverIdentity();
  const known = identity();
  if (known) return known;
  refuseIfSignedOut();
  signingUp ??= signUp(name)
    .then((player) => {
      // Another tab may have signed up meanwhile, and may already be seated.
      const chosen = identity() ?? player;
      if (chosen === player) device.set("newcomer", true); // They go on being dealt easy games.
      storeIdentity(chosen);
      return chosen;
    })
    .finally(() => {
      signingUp = null;
    });
  return signingUp;
}

/** A device that was signed out becomes a new player only when its owner says so. */
export function refuseIfSignedOut() {
  if (device.get("signedOut")) throw new ApiError("signed_out", SIGNED_OUT);
}

/** @param {boolean} signedOut */
export function markSignedOut(signedOut) {
  device.set("signedOut", signedOut);
  dispatchEvent(new Event("identitychange"));
}

/** The token that has taken the place of this one, if any has. @param {string} token */
export function latestToken(token) {
  const player = identity();
  return player && token.startsWith(`${player.id}.`) ? player.token : token;
}

/**
 * The token that signing out elsewhere will ask for. It is stored before it is asked for, so that
 * neither a lost answer nor a second tab is left with only the old one.
 * @param {Identity} player @returns {string}
 */
export function nextToken({ id }) {
  if (!device.get("nextToken")?.startsWith(id)) {
    const secret = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
    device.set("nextToken", `${id}.${secret.replaceAll("+", "-").replaceAll("/", "_")}`);
  }
  return device.get("nextToken");
}

/** @param {Identity} player @param {string} token from `nextToken` */
export function takeUpToken(player, token) {
  device.set("identity", { ...player, token });
  device.set("nextToken", null);
  storeIdentity(identity());
}

/** Gives up a token that the server has refused: for the next one, if that was asked for, or else
 * with its player, and then the page says why. @param {string} token */
export function discardToken(token, signedOut = false) {
  const [player, next] = [identity(), device.get("nextToken")];
  if (player?.token !== token) return;
  if (next?.startsWith(player.id)) return takeUpToken(player, next);
  device.set(signedOut ? "signedOut" : "accountGone", true);
  forgetPlayer();
}

/** The name goes too: whoever deletes an account does not want it published again. */
export function forgetPlayer() {
  storeIdentity(null);
}
