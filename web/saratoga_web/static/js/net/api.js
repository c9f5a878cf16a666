import { t } from "../lib/words.js";
import { ApiError, hasCode, request } from "./http.js";
import {
  discardToken,
  ensureIdentity,
  identity,
  refuseIfSignedOut,
  storeIdentity,
} from "./identity.js";

/**
 * Sends this browser's token, if it has one. `bad_token` then means that its player has gone.
 * @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>}
 */
async function send(method, path, body) {
  const player = identity();
  try {
    return await request(method, path, { body, token: player?.token });
  } catch (error) {
    if (!player || !hasCode(error, "bad_token")) throw error;
    discardToken(player.token, error.signedOut);
    if (identity()?.id !== player.id) throw error;
    return send(method, path, body); // This device has signed out the others, and has a new token.
  }
}

/**
 * Calls a route that needs a player, making one if this browser has none that works.
 * @param {string} method @param {string} path @param {object} [body]
 */
export async function asPlayer(method, path, body) {
  await ensureIdentity();
  try {
    return await send(method, path, body);
  } catch (error) {
    if (!hasCode(error, "bad_token")) throw error;
    await ensureIdentity();
    return send(method, path, body);
  }
}

/**
 * Like `asPlayer`, but fails if the account is gone, instead of signing up a new one.
 * @param {string} method @param {string} path @param {object} [body]
 */
export async function asMyself(method, path, body) {
  try {
    if (identity()) return await send(method, path, body);
  } catch (error) {
    if (!hasCode(error, "bad_token")) throw error;
  }
  refuseIfSignedOut();
  throw new ApiError("bad_token", t("That account has been deleted."));
}

/** Reads a public route, with the caller's own row if they have one. @param {string} path */
export async function read(path) {
  const known = identity();
  try {
    return await send("GET", path);
  } catch (error) {
    // A banned player may still read what anybody can.
    if (!known || !hasCode(error, "bad_token", "forbidden")) throw error;
    return request("GET", path);
  }
}

/** @param {string} id @returns {Promise<Race>} */
export function fetchRace(id) {
  return read(`/api/races/${id}`);
}

/** @returns {Promise<Profile | null>} null for someone who has yet to play */
export async function fetchProfile() {
  if (!identity()) return null;
  try {
    /** @type {Profile} */
    const profile = await send("GET", "/api/me");
    const player = identity();
    // Another tab may have deleted or replaced the player meanwhile.
    if (player?.id !== profile.id) return fetchProfile();
    storeIdentity({ ...player, name: profile.name, tag: profile.tag });
    return profile;
  } catch (error) {
    if (!hasCode(error, "bad_token")) throw error;
    return null;
  }
}

/** @param {string} name */
export async function rename(name) {
  if (identity()) {
    const renamed = await asMyself("PATCH", "/api/me", { name });
    storeIdentity({ ...identity(), ...renamed });
  } else await ensureIdentity(name);
}

/** @type {Site | null} */
let knownSite = null;

/** @returns {Promise<Site>} */
export async function site() {
  knownSite ??= await request("GET", "/api/site");
  return /** @type {Site} */ (knownSite);
}

/** An address that works for other people. Await `site()` first. @param {string} [path] */
export function publicUrl(path = "") {
  return (knownSite?.invite_origin ?? location.origin) + path;
}
