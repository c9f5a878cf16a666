import { t } from "../lib/words.js";
import { isOffline, mayReach, noteReach } from "./reach.js";
import { serverWords } from "./server-words.js";

/** A failed request. Its message is fit to show to a player. */
export class ApiError extends Error {
  /** With `bad_token`: the account is still there, but this token has been withdrawn. */
  signedOut = false;

  /** @param {string} code @param {string} message @param {number} [retryAfterMs] */
  constructor(code, message, retryAfterMs = 1000) {
    super(message);
    this.code = code;
    this.retryAfterMs = retryAfterMs;
  }
}

/** @param {unknown} error @param {string[]} codes @returns {error is ApiError} */
export function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

/** What to tell a player about a failure. One that we did not expect is logged too.
 * @param {unknown} error */
export function explain(error) {
  if (error instanceof ApiError) return error.message;
  reportError(error);
  return t("Something went wrong on this page.");
}

export const unreachable = () =>
  new ApiError("offline", t("The server cannot be reached. Check your connection."));

/**
 * @param {string} method
 * @param {string} path
 * @param {{body?: object, token?: string, keepalive?: boolean}} [options]
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, token, keepalive } = {}) {
  if (isOffline() && !(await mayReach())) throw unreachable();
  // A page on another origin cannot send this header, so it shows the server who is asking.
  // Its value is for a server whose proxy does not say where the site is.
  const headers = new Headers({ "Saratoga-Page": location.origin });
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const signal = AbortSignal.timeout(30_000);
  let response;
  let answer;
  try {
    response = await fetch(path, {
      method,
      headers,
      signal,
      keepalive,
      body: body && JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    response = null;
  }
  // A refusal with no code is a proxy's.
  if (!response || !(response.ok || answer?.code)) {
    noteReach(false);
    throw unreachable();
  }
  if (response.ok) return answer;
  const retryAfterS = Number(response.headers.get("Retry-After")) || 1;
  const error = new ApiError(answer.code, serverWords(answer.message, answer), retryAfterS * 1000);
  error.signedOut = answer.signed_out === true;
  throw error;
}
