import { request } from "./http.js";

/** The server's clock, for a page that has no socket to keep it. */
export async function serverClock() {
  /** @type {Site} */
  const { now } = await request("GET", "/api/site");
  const offset = now - Date.now();
  return () => Date.now() + offset;
}
