import { h } from "../lib/dom.js";
import { device, go } from "../lib/storage.js";
import { hasCode, request } from "../net/http.js";
import { identity, storeIdentity } from "../net/identity.js";
import { actions, button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { homeButton, showDeadEnd, showNotice } from "../ui/page.js";

/** @param {string} token @returns {Promise<Profile | null>} */
async function ownerOf(token) {
  try {
    return await request("GET", "/api/me", { token });
  } catch (error) {
    if (hasCode(error, "bad_token")) return null;
    throw error;
  }
}

/** Takes on the player whose token is in the fragment, which browsers never send to a server. */
export async function showLink() {
  // Out of the address bar and the list of visited pages, but still there after a reload.
  const token = location.hash.match(/[\w-]+\.[\w-]+/)?.[0] ?? history.state?.token;
  history.replaceState({ ...history.state, token }, "", "/link");
  addEventListener("hashchange", () => location.reload());
  const owner = token && (await ownerOf(token));
  if (!owner) {
    const text = "It is incomplete, or its account is gone. Copy it again from your profile.";
    return showDeadEnd("This link doesn’t work", text);
  }
  const current = identity();
  const adopt = () => {
    storeIdentity({ id: owner.id, name: owner.name, tag: owner.tag, token });
    device.set("accountGone", null);
    go("/me", { replace: true });
  };
  const replaced = current && current.id !== owner.id && nameOf(current);
  showNotice(
    "Play here as yourself",
    h("p", "", "This device will play as ", nameOf(owner), ", with the same results and ratings."),
    replaced &&
      h("p", "warning", "It replaces ", replaced, ". Save that player’s link first to keep them."),
    actions(button("Use this player", adopt, "primary"), homeButton()),
  );
}
