const NAME = "saratoga-device";
const LIFETIME_S = 14 * 86_400; // As long as the server takes two accounts to be related.

/** Keeps a random cookie, by which the server knows two accounts to be of one browser. */
export function markDevice() {
  const kept = document.cookie.match(`(?:^|; )${NAME}=(\\w+)`)?.[1];
  const mark = kept ?? crypto.getRandomValues(new Uint32Array(4)).join("");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs a secure origin.
  document.cookie = `${NAME}=${mark}; Max-Age=${LIFETIME_S}; Path=/; SameSite=Strict`;
}
