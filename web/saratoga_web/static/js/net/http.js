import { translateNames } from "../lib/made-names.js";
import { t } from "../lib/words.js";
import { call } from "./call.js";
import { isOffline, mayReach, noteReach } from "./reach.js";
import { noteRelease } from "./release.js";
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

/** @param {string} method @param {string} path @param {import("./call.js").CallOptions} [options] */
export async function request(method, path, options) {
  if (isOffline() && !(await mayReach())) throw unreachable();
  return answerTo(call(method, path, options));
}

/** @param {Promise<Response>} asked @returns {Promise<any>} */
export async function answerTo(asked) {
  const response = await asked.catch(() => null);
  const answer = await response?.json().catch(() => {});
  // A refusal with no code is a proxy's, or else a fault in a server that is there.
  if (!response || answer === undefined || !(response.ok || answer?.code)) {
    noteReach(response?.status === 500);
    throw unreachable();
  }
  noteRelease(response);
  if (response.ok) return translateNames(answer);
  const retryAfterS = Number(response.headers.get("Retry-After")) || 1;
  const error = new ApiError(answer.code, serverWords(answer.message, answer), retryAfterS * 1000);
  error.signedOut = answer.signed_out === true;
  throw error;
}
