// Signing in: with a passkey, a recovery code, or a link from another device.

import { trust } from "../account/credentials.js";
import { passkeyObstacle, signInWithPasskey } from "../account/passkeys.js";
import { takeSecret } from "../account/secret.js";
import { h, setText } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { rich, t } from "../lib/words.js";
import { explain, hasCode, request } from "../net/http.js";
import { identity, storeIdentity } from "../net/identity.js";
import { mayLeaveGames } from "../offline/send.js";
import { actions, button } from "../ui/controls.js";
import { textField } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { homeButton, showNotice } from "../ui/page.js";

const CODE = /\b[a-z]{28}\b/i;
// Earlier releases had players save their token, as a “recovery key”.
const KEY = /\b[a-z]{14}\.[\w-]{32}/;
// Only a club or a tournament, so that no link can send a player on to another site.
const WAY_BACK = /^\/[ct]\/[a-z]+$/;
const HOW = t(`Is another device still signed in? Open Profile there, and choose “Use on another
  device”. A recovery key that you saved earlier works in the box too.`);
const SPENT = t(`A link works once, within ten minutes. Signing out everywhere else ends it, and so
  does deleting its account.`);
const NO_KEY = t("That key or link no longer works, or part of it is missing.");
const KEY_IN_LINK =
  t(`This old link holds your key, so it stays in this browser’s history. Remove it
  from there, and get a recovery code from your profile instead.`);

/** @typedef {{owner: Account, claim: () => Promise<Identity>, credential?: string}} Offer */

/** Finds whose code it is without using it up, since chat apps open links to preview them.
 * @param {string} text a link's code, a token, or a link with either in it
 * @returns {Promise<Offer | null>} */
async function offerIn(text) {
  const [token, code] = [text.match(KEY)?.[0], text.match(CODE)?.[0]];
  try {
    if (token) {
      const { id, name, tag } = await request("GET", "/api/me", { token });
      return { owner: { id, name, tag }, claim: async () => ({ id, name, tag, token }) };
    }
    if (!code) return null;
    const owner = await request("POST", "/api/link/preview", { body: { code } });
    return { owner, claim: () => request("POST", "/api/link", { body: { code } }) };
  } catch (error) {
    if (hasCode(error, "bad_token", "not_found")) return null;
    throw error;
  }
}

/** Takes on the player whose code is in the fragment. */
export async function showLink() {
  const secret = takeSecret();
  const offer = secret && (await offerIn(secret));
  if (offer) return showOffer(offer, KEY.test(secret) && h("p", "muted small", KEY_IN_LINK));
  const obstacle = await passkeyObstacle();
  showNotice(
    secret ? t("This link doesn’t work") : t("Sign in"),
    h("p", "", secret ? SPENT : t("Bring your games, streak and ratings to this device.")),
    signInForm(!obstacle),
    h("p", "muted small", HOW),
    obstacle && h("p", "muted small", obstacle),
  );
}

/** @param {boolean} withPasskeys */
function signInForm(withPasskeys) {
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {() => Promise<unknown>} step */
  const attempt = async (step) => {
    setText(problem, "");
    await step().catch((error) => setText(problem, explain(error)));
  };
  const { input, field } = textField(
    withPasskeys ? t("Or your recovery code") : t("Recovery code"),
    {
      autocapitalize: "off",
      autocorrect: "off",
      dir: "ltr",
      placeholder: "XXXX-XXXX-XXXX-XXXX-XXXX",
      required: true,
    },
  );
  const useTyped = async () => {
    const code = input.value;
    if (!KEY.test(code) && !CODE.test(code))
      return accept(await request("POST", "/api/sign-in/code", { body: { code } }));
    const offer = await offerIn(code);
    return offer ? showOffer(offer) : setText(problem, NO_KEY);
  };
  const send = h("button", withPasskeys ? "button" : "button primary", t("Sign in with the code"));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    await attempt(useTyped);
    send.disabled = false;
  };
  const usePasskey = () => attempt(async () => accept(await signInWithPasskey()));
  return h(
    "form",
    { class: "sign-in", onsubmit },
    withPasskeys && button(t("Sign in with a passkey"), usePasskey, "primary"),
    field,
    send,
    problem,
  );
}

/** Asks first only if it would replace another player. @param {SignedIn} signedIn */
function accept({ credential, ...player }) {
  const offer = { owner: player, claim: async () => player, credential };
  return replacedBy(player) ? showOffer(offer) : adopt(offer);
}

/** @param {Account} owner */
function replacedBy(owner) {
  const current = identity();
  return current && current.id !== owner.id && current;
}

/** @param {Offer} offer */
async function adopt({ owner, claim, credential }) {
  if (replacedBy(owner) && !(await mayLeaveGames())) return;
  storeIdentity(await claim());
  if (credential) trust(credential);
  device.set("accountGone", null);
  const then = new URLSearchParams(location.search).get("then") ?? "";
  location.replace(WAY_BACK.test(then) ? then : "/me");
}

/** @param {Offer} offer @param {Child} [note] */
function showOffer(offer, note) {
  const [name, replaced] = [nameOf(offer.owner), replacedBy(offer.owner)];
  showNotice(
    t("Play here as yourself"),
    h(
      "p",
      "",
      rich("This device will play as {name}, with the same results and ratings.", { name }),
    ),
    replaced &&
      h(
        "p",
        "warning",
        rich(
          `It replaces {name}. To keep that player, first give them a passkey or recovery code in
            Profile.`,
          { name: nameOf(replaced) },
        ),
      ),
    actions(
      button(t("Use this player"), () => adopt(offer), "primary"),
      homeButton(),
    ),
    note,
  );
}
