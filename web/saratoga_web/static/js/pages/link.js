import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { hasCode, request } from "../net/http.js";
import { identity, storeIdentity } from "../net/identity.js";
import { actions, button } from "../ui/controls.js";
import { openForm, textField } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { homeButton, showNotice } from "../ui/page.js";

const CODE = /\b[a-z]{28}\b/i;
const KEY = /\b[a-z]{14}\.[\w-]{32}/;
const HOW = `On a device that has your player, open Profile and choose “Use on another device”. If
  you have none, use your recovery key.`;
const SPENT = "A link works once, within ten minutes, and only while its account exists.";
const KEY_IN_LINK = `This old link holds your key, so it stays in this browser’s history. Remove it
  from there, and save the recovery key from your profile instead.`;

/** @typedef {{owner: Account, claim: () => Promise<Identity>}} Offer */

/** Finds whose code it is without using it up, since chat apps open links to preview them.
 * @param {string} text a link's code, a recovery key, or a link with either in it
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

/** Takes on the player whose code is in the fragment, which browsers never send to a server. */
export async function showLink() {
  // Out of the address bar, but still there after a reload.
  const secret = location.hash.slice(1) || history.state?.secret;
  history.replaceState({ ...history.state, secret }, "", "/link");
  addEventListener("hashchange", () => location.reload());
  const offer = secret && (await offerIn(secret));
  if (offer) return showOffer(offer, KEY.test(secret) && h("p", "muted small", KEY_IN_LINK));
  showNotice(
    secret ? "This link doesn’t work" : "Bring your player here",
    secret && h("p", "", SPENT),
    h("p", "", HOW),
    actions(button("Use a recovery key", askForKey, "primary"), homeButton()),
  );
}

function askForKey() {
  const attributes = { autofocus: true, autocapitalize: "off" };
  const { input, field } = textField("Recovery key, or a private link", attributes);
  openForm("Use a recovery key", field, "Continue", async () => {
    const offer = await offerIn(input.value);
    if (!offer) return "That is no player’s key. Check that all of it was copied.";
    showOffer(offer);
  });
}

/** @param {Offer} offer @param {Child} [note] */
function showOffer({ owner, claim }, note) {
  const current = identity();
  const adopt = async () => {
    storeIdentity(await claim());
    device.set("accountGone", null);
    location.replace("/me");
  };
  const replaced = current && current.id !== owner.id && nameOf(current);
  showNotice(
    "Play here as yourself",
    h("p", "", "This device will play as ", nameOf(owner), ", with the same results and ratings."),
    replaced &&
      h("p", "warning", "It replaces ", replaced, ". Save their recovery key first to keep them."),
    actions(button("Use this player", adopt, "primary"), homeButton()),
    note,
  );
}
