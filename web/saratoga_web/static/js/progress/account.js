// What a player can do with their account: carry it, keep its key, download it and delete it.
import { h } from "../lib/dom.js";
import { asMyself, publicUrl } from "../net/api.js";
import { forgetPlayer, identity } from "../net/identity.js";
import { actions, button, link, linkButton, panel } from "../ui/controls.js";
import { confirmed, openDialog, placeholder, textField } from "../ui/dialog.js";
import { copy, linkField } from "../ui/share.js";

const NO_PASSWORD = `There is no password: this browser is your key. A link carries you to another
  device. Save your recovery key in case this browser’s data is cleared.`;
const LINK_TERMS = `Scan it or open it on your other device. It works once, within ten minutes, and
  whoever uses it can play as you.`;
const KEY_TERMS = `Keep it as you would a password: it never expires, and whoever has it can play as
  you. To use it, paste it at`;
const DELETION = `Your name, history, statistics, leaderboard places, ratings and streak go for
  good. You leave any clubs too.`;

/** @param {Profile} profile */
export function accountPanel({ id }) {
  return panel(
    "Your account",
    h("p", "muted", NO_PASSWORD),
    actions(
      button("Use on another device", openLink),
      button("Recovery key", openKey),
      linkButton("Public profile", `/player/${id}`),
      button("Download my games", download),
      button("Delete", erase, "danger"),
    ),
  );
}

function openLink() {
  /** @param {DeviceLink} made */
  const show = ({ url, qr }) => [
    h("img", { class: "qr", src: qr, alt: "QR code of the private link", width: 200, height: 200 }),
    linkField("Private link", url),
  ];
  const content = asMyself("POST", "/api/me/link").then(show);
  openDialog("Your private link", h("p", "", LINK_TERMS), placeholder(content, "Making a link…"));
}

function openKey() {
  const key = identity()?.token ?? "";
  const { input, field } = textField("Recovery key", { readonly: true, value: key });
  input.addEventListener("focus", () => input.select());
  const copyKey = button("Copy key", () => copy(key, "Key copied."), "primary");
  const terms = h("p", "", KEY_TERMS, " ", link(publicUrl("/link"), "/link"), ".");
  openDialog("Your recovery key", terms, field, actions(copyKey));
}

/** A plain link could not carry the token. */
async function download() {
  const games = JSON.stringify(await asMyself("GET", "/api/me/games"));
  const href = URL.createObjectURL(new Blob([games], { type: "application/json" }));
  h("a", { href, download: "saratoga-games.json" }).click();
}

async function erase() {
  if (!(await confirmed("Delete your account?", DELETION, "Delete for good", "danger"))) return;
  await asMyself("DELETE", "/api/me");
  forgetPlayer();
  location.assign("/");
}
