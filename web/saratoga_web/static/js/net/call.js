/** @typedef {{body?: object, token?: string, keepalive?: boolean}} CallOptions */

/** `fetch`, as the API wants it. It is apart from `request` so that recover.js stays small.
 * @param {string} method @param {string} path @param {CallOptions} [options] */
export function call(method, path, { body, token, keepalive } = {}) {
  // A page on another origin cannot send this header, so it shows the server who is asking.
  // Its value is for a server whose proxy does not say where the site is.
  const headers = new Headers({ "Saratoga-Page": location.origin });
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const signal = AbortSignal.timeout(30_000);
  return fetch(path, { method, headers, signal, keepalive, body: body && JSON.stringify(body) });
}

/** The answer to recover.js, if it was first to ask. Global, because that is another bundle. */
export const early = /** @type {{recovery?: Promise<Response> | null}} */ (globalThis);

/** The service worker stood in for the server, with the shell that it keeps. */
export const fromKeptShell = document.documentElement.hasAttribute("data-kept");
