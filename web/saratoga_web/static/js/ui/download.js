import { h } from "../lib/dom.js";
import { ApiError } from "../net/http.js";
import { identity } from "../net/identity.js";
import { button } from "./controls.js";

const KEEP_FILE_MS = 60_000;

/** For a file that needs the player's token, which a plain link cannot carry.
 * @param {string} label @param {string} path @param {string} fileName */
export function downloadButton(label, path, fileName) {
  const download = async () => {
    const token = identity()?.token;
    const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(path, { headers }).catch(() => {
      throw new ApiError("offline", "The server cannot be reached. Check your connection.");
    });
    if (!response.ok) {
      const { code, message } = await response.json();
      throw new ApiError(code, message);
    }
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  };
  return button(label, download, "plain");
}
