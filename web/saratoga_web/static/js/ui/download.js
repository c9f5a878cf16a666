import { h } from "../lib/dom.js";
import { ApiError, unreachable } from "../net/http.js";
import { identity } from "../net/identity.js";
import { serverWords } from "../net/server-words.js";

const KEEP_FILE_MS = 60_000;

/** Saves a file under the server's name for it. A plain link could not carry the player's token.
 * @param {string} path */
export async function download(path) {
  const token = identity()?.token;
  const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
  const response = await fetch(path, { headers }).catch(() => {
    throw unreachable();
  });
  if (!response.ok) {
    const refusal = await response.json();
    throw new ApiError(refusal.code, serverWords(refusal.message, refusal));
  }
  save(await response.blob(), nameIn(response.headers.get("Content-Disposition") ?? ""));
}

/** @param {Blob} file @param {string} name */
export function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}

/** @param {string} disposition */
function nameIn(disposition) {
  const [, name = ""] =
    disposition.match(/filename\*=UTF-8''(\S+)$/) ?? disposition.match(/filename="(.*)"/) ?? [];
  return decodeURIComponent(name);
}
