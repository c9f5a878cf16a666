// What a player can do with their account: carry it, sign out of it, download it and delete it.

import { openSignOutElsewhere, signOutHere } from "../account/sign-out.js";
import { h } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { forgetPlayer } from "../net/identity.js";
import { button, linkButton, panel } from "../ui/controls.js";
import { confirmed, openDialog, placeholder } from "../ui/dialog.js";
import { linkField } from "../ui/share.js";

const LINK_TERMS =
  t(`Scan it or open it on your other device. It works once, within ten minutes, and
  whoever uses it can play as you.`);
const DELETION = t(`Your name, history, statistics, leaderboard places, ratings and streak go for
  good. You leave any clubs too.`);

/** @param {Profile} profile */
export function accountPanels({ id, moderator }) {
  const devices = [
    button(t("Use on another device"), openLink),
    button(t("Sign out everywhere else"), openSignOutElsewhere),
    button(t("Sign out here"), signOutHere),
    linkButton(t("Sign in as someone else"), "/link"),
  ];
  const account = [
    moderator && linkButton(t("Moderation"), "/admin", "gold"),
    linkButton(t("Public profile"), `/player/${id}`),
    button(t("Download my games"), download),
    button(t("Delete"), erase, "danger"),
  ];
  return [
    panel(t("Devices"), h("div", "fields", devices)),
    panel(t("Your account"), h("div", "fields", account)),
  ];
}

function openLink() {
  /** @param {DeviceLink} made */
  const show = ({ url, qr }) => [
    h("img", {
      class: "qr",
      src: qr,
      alt: t("QR code of the private link"),
      width: 200,
      height: 200,
    }),
    linkField(t("Private link"), url),
  ];
  const content = asMyself("POST", "/api/me/link").then(show);
  openDialog(
    t("Your private link"),
    h("p", "", LINK_TERMS),
    placeholder(content, t("Making a link…")),
  );
}

/** A plain link could not carry the token. */
async function download() {
  const games = JSON.stringify(await asMyself("GET", "/api/me/games"));
  const href = URL.createObjectURL(new Blob([games], { type: "application/json" }));
  h("a", { href, download: "saratoga-games.json" }).click();
}

async function erase() {
  if (!(await confirmed(t("Delete your account?"), DELETION, t("Delete for good"), "danger")))
    return;
  await asMyself("DELETE", "/api/me");
  forgetPlayer();
  // The inbox's socket may have heard first, and taken it for another device's doing.
  device.set("accountGone", null);
  location.assign("/");
}
