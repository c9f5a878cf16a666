import { device } from "../lib/storage.js";
import { request } from "./http.js";

const MOODS = `Amber Bold Brisk Calm Canny Clever Daring Dapper Deft Eager Gallant Gentle Jolly Keen
  Lively Lucky Merry Nimble Patient Plucky Quiet Rapid Sly Steady Sunny Swift Velvet Witty`;
const CREATURES = `Badger Bison Crane Falcon Ferret Finch Fox Gecko Hare Heron Ibis Lark Lynx Magpie
  Marten Moose Newt Otter Owl Panda Plover Puffin Raven Robin Seal Stoat Tiger Wren`;

/** @type {Promise<Identity> | null} */
let signingUp = null;

/** @returns {Identity | null} null until this browser has needed a player */
export function identity() {
  return device.get("identity");
}

/** @param {Identity | null} player */
export function storeIdentity(player) {
  device.set("identity", player);
  if (player) device.set("name", player.name);
  dispatchEvent(new Event("identitychange"));
}

/** The name outlives its account, so an expired player comes back under the same one.
 * @returns {string} */
export function playerName() {
  if (!device.get("name")) device.set("name", `${pick(MOODS)} ${pick(CREATURES)}`);
  return device.get("name");
}

/** @param {string} words */
function pick(words) {
  const list = words.split(/\s+/);
  return list[Math.floor(Math.random() * list.length)];
}

/** Players are made at the last moment, so that mere visitors leave nothing on the server. */
export async function ensureIdentity(name = playerName()) {
  const known = identity();
  if (known) return known;
  signingUp ??= request("POST", "/api/players", { body: { name } })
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

/** Drops a token that the server no longer knows. @param {string} token */
export function discardToken(token) {
  if (identity()?.token === token) storeIdentity(null);
}

export function forgetPlayer() {
  device.set("name", null);
  storeIdentity(null);
}
