// What a player must be told about their account, on whichever page they find out.
import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { rich, t } from "../lib/words.js";
import { identity, markSignedOut } from "../net/identity.js";
import { showBanner } from "./banner.js";
import { actions, button, linkButton } from "./controls.js";

const GONE =
  t(`Your account is gone: it was deleted on another device, or unused for a year. You are
  playing on as someone new.`);
const BLOCKED = t(
  "This browser blocks storage, so your games may be lost when you leave this page.",
);

export function watchAccount() {
  const shown = new Set();
  /** @type {HTMLElement | null} */
  let signedOut = null;
  /** @param {string} text @param {() => void} onClose */
  const say = (text, onClose) => {
    if (!shown.has(text)) showBanner(text, t("Dismiss"), onClose);
    shown.add(text);
  };
  const check = () => {
    if (device.get("accountGone")) say(GONE, () => device.set("accountGone", null));
    if (device.refused("identity") && identity()) say(BLOCKED, () => {});
    if (device.get("signedOut")) signedOut ??= offerToSignIn();
    else {
      signedOut?.remove();
      signedOut = null;
    }
  };
  addEventListener("identitychange", check);
  check();
}

/** For a page that cannot go on without a player. */
export function signedOutChoices() {
  const startAfresh = () => {
    markSignedOut(false);
    location.reload();
  };
  return actions(
    linkButton(t("Sign in"), "/link", "primary"),
    button(t("Play as someone new"), startAfresh),
  );
}

function offerToSignIn() {
  const text = rich(
    "This device has been signed out. <link>Sign in</link>, or close this to play as someone new.",
    { link: (words) => h("a", { href: "/link" }, words) },
  );
  return showBanner(text, t("Play as someone new"), () => markSignedOut(false));
}
