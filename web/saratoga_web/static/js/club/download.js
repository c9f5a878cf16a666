import { h } from "../lib/dom.js";
import { ApiError } from "../net/http.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/controls.js";

const KEEP_FILE_MS = 60_000;

/** A plain link would not do, as it cannot carry the token that a club's tables need.
 * @param {string} path @param {string} name of the file, without its ending */
export function csvButton(path, name) {
  const download = async () => {
    const headers = { Authorization: `Bearer ${identity()?.token}` };
    const response = await fetch(`${path}?format=csv`, { headers }).catch(() => {
      throw new ApiError("offline", "The server cannot be reached. Check your connection.");
    });
    if (!response.ok) {
      const { code, message } = await response.json();
      throw new ApiError(code, message);
    }
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: `${name}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  };
  return button("Download CSV", download, "plain");
}
