import { ApiError, hasCode, request } from "./http.js";
import { discardToken, ensureIdentity, identity, storeIdentity } from "./identity.js";

/**
 * Calls a route that needs a player, making one if this browser has none that works.
 * @param {string} method @param {string} path @param {object} [body]
 */
export async function asPlayer(method, path, body) {
  const { token } = await ensureIdentity();
  try {
    return await request(method, path, { body, token });
  } catch (error) {
    if (!hasCode(error, "bad_token")) throw error;
    discardToken(token);
    return request(method, path, { body, token: (await ensureIdentity()).token });
  }
}

/**
 * Like `asPlayer`, but fails if the account is gone, instead of signing up a new one.
 * @param {string} method @param {string} path @param {object} [body]
 */
export async function asMyself(method, path, body) {
  const token = identity()?.token;
  try {
    if (token) return await request(method, path, { body, token });
  } catch (error) {
    if (!token || !hasCode(error, "bad_token")) throw error;
    discardToken(token);
  }
  throw new ApiError("bad_token", "That account has been deleted.");
}

/** Reads a public route, with the caller's own row if they have one. @param {string} path */
export async function read(path) {
  const token = identity()?.token;
  try {
    return await request("GET", path, { token });
  } catch (error) {
    // A banned player may still read what anybody can.
    if (!token || !hasCode(error, "bad_token", "forbidden")) throw error;
    if (error.code === "bad_token") discardToken(token);
    return request("GET", path);
  }
}

/** @param {string} id @returns {Promise<Race>} */
export function fetchRace(id) {
  return read(`/api/races/${id}`);
}

/** @returns {Promise<Profile | null>} null for someone who has yet to play */
export async function fetchProfile() {
  const token = identity()?.token;
  if (!token) return null;
  try {
    /** @type {Profile} */
    const profile = await request("GET", "/api/me", { token });
    // Another tab may have deleted or replaced the player meanwhile.
    if (identity()?.token !== token) return fetchProfile();
    storeIdentity({ id: profile.id, name: profile.name, tag: profile.tag, token });
    return profile;
  } catch (error) {
    if (!hasCode(error, "bad_token")) throw error;
    discardToken(token);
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
