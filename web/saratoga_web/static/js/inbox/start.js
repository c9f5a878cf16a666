import { noteTournament } from "./racing.js";
import { listen } from "./socket.js";
import { showSummonses } from "./summons.js";

// The page's own requests go first, and one that only leads to another opens no socket.
const DELAY_MS = 300;

/** @param {Promise<unknown>} shown settles once the page has loaded, if it has not mounted first */
export async function followNews(shown) {
  const path = location.pathname;
  if (/^\/overlay\/|^\/t\/.*\/screen$/.test(path)) return;
  const [, kind, id] = path.match(/^\/([ct])\/([bcdfghjkmnpqrstvwxz]{14})(?!\w|\/daily)/) ?? [];
  noteTournament(kind === "t" ? id : "");
  await Promise.race([shown, new Promise((resolve) => addEventListener("mount", resolve))]);
  showSummonses();
  setTimeout(() => listen({ [kind === "t" ? "tournament" : "club"]: id }), DELAY_MS);
}
