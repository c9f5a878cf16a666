// The browser's side of WebAuthn. Bytes travel as base64.
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { ApiError, request } from "../net/http.js";

const ALGORITHMS = [-7, -8, -257]; // ES256, EdDSA and RS256.
const TIMEOUT_MS = 300_000;
// In this order, since an iPhone says “like Mac” and Android says “Linux”.
const SYSTEMS = /** @type {const} */ ([
  ["iPhone", "iPhone"],
  ["iPad", "iPad"],
  ["Android", "Android"],
  ["CrOS", "Chromebook"],
  ["Mac", t("Mac or iPad")],
  ["Windows", "Windows"],
  ["Linux", "Linux"],
]);
/** @type {Record<string, string>} */
const FAILURES = {
  InvalidStateError: t("This device already has a passkey for your account."),
  NotAllowedError: t(
    "No passkey was used: it was cancelled or took too long, or there is none here.",
  ),
};

/** @param {string} text */
const bytes = (text) => Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));
/** @param {ArrayBuffer} buffer */
const base64 = (buffer) => btoa(String.fromCharCode(...new Uint8Array(buffer)));

/** @returns {Promise<string | null>} why this page cannot use passkeys, or null if it can */
export async function passkeyObstacle() {
  /** @type {SignInOptions} */
  const { passkey_origin: origin } = await request("GET", "/api/sign-in");
  if (!origin) return t("Passkeys need an https address with a name, and this site has none.");
  if (origin !== location.origin) return t("Passkeys work only at {origin}.", { origin });
  return "PublicKeyCredential" in window ? null : t("This browser cannot use passkeys.");
}

/** @param {Promise<Credential | null>} asked @returns {Promise<PublicKeyCredential>} */
async function answerTo(asked) {
  try {
    return /** @type {PublicKeyCredential} */ (await asked);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new ApiError(
      "passkey",
      FAILURES[error.name] ?? t("The passkey failed: {reason}", { reason: error.message }),
    );
  }
}

/** @param {Identity} player @returns {Promise<CredentialEntry>} */
export async function addPasskey({ id, name, tag }) {
  /** @type {PasskeyChallenge} */
  const { challenge, rp_id, existing } = await asMyself("POST", "/api/me/passkeys/challenge");
  const made = await answerTo(
    navigator.credentials.create({
      publicKey: {
        challenge: bytes(challenge),
        rp: { id: rp_id, name: "Saratoga" },
        user: { id: new TextEncoder().encode(id), name: `${name} #${tag}`, displayName: name },
        pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: "public-key", alg })),
        excludeCredentials: existing.map((each) => ({ type: "public-key", id: bytes(each) })),
        authenticatorSelection: { residentKey: "required", requireResidentKey: true },
        timeout: TIMEOUT_MS,
      },
    }),
  );
  const response = /** @type {AuthenticatorAttestationResponse} */ (made.response);
  const system = SYSTEMS.find(([word]) => navigator.userAgent.includes(word))?.[1];
  return asMyself("POST", "/api/me/passkeys", {
    challenge,
    id: base64(made.rawId),
    client_data: base64(response.clientDataJSON),
    attestation: base64(response.attestationObject),
    // Translators: the name of a passkey. The system is such as iPhone or Windows.
    name: system ? t("Passkey made on {system}", { system }) : t("Passkey"),
  });
}

/** @returns {Promise<SignedIn>} */
export async function signInWithPasskey() {
  /** @type {PasskeyChallenge} */
  const { challenge, rp_id } = await request("POST", "/api/sign-in/challenge");
  const publicKey = { challenge: bytes(challenge), rpId: rp_id, timeout: TIMEOUT_MS };
  const used = await answerTo(navigator.credentials.get({ publicKey }));
  const response = /** @type {AuthenticatorAssertionResponse} */ (used.response);
  const body = {
    challenge,
    id: base64(used.rawId),
    player: new TextDecoder().decode(response.userHandle ?? undefined),
    client_data: base64(response.clientDataJSON),
    authenticator_data: base64(response.authenticatorData),
    signature: base64(response.signature),
  };
  return request("POST", "/api/sign-in/passkey", { body });
}
