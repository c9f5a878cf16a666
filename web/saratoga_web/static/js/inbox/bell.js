// The masthead's count of unread notices, and the inbox that it opens.

import { icon } from "../art/icons.js";
import { h, update } from "../lib/dom.js";
import { LOCALE, number } from "../lib/language.js";
import { device } from "../lib/storage.js";
import { t, tc } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { explain } from "../net/http.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { badge } from "../ui/names.js";
import { onNews } from "./socket.js";
import { wordsOf } from "./words.js";

const EMPTY = t(
  "Nothing yet. Challenges, their results and your clubs’ tournaments will come here.",
);

/** Reads the inbox again, if it is open. */
let reread = () => {};

export function inboxButton() {
  const count = h("span", "inbox-count");
  // Translators: under an icon in the top bar of a phone. At most 7 letters.
  const word = h("span", "", tc("top bar", "Inbox"));
  const bell = button([icon("bell"), word, " ", count], openInbox, "quiet inbox-bell");
  const draw = () => {
    // It is kept on the device, so that it does not blink on each new page.
    const [player, kept] = [identity(), device.get("unread")];
    const unread = kept && kept.player === player?.id ? kept.unread : 0;
    bell.hidden = !player;
    bell.title = unread ? t("Inbox, {count} unread", { count: unread }) : t("Inbox");
    bell.setAttribute("aria-label", bell.title);
    update(count, unread > 9 ? `${number(9)}+` : unread ? number(unread) : "");
  };
  onNews((message) => {
    if (message.type !== "inbox") return;
    const { unread } = message;
    device.set("unread", unread ? { player: identity()?.id, unread } : null);
    draw();
    reread();
  });
  addEventListener("identitychange", draw);
  draw();
  return bell;
}

function openInbox() {
  const list = h("div", "inbox");
  const dialog = openDialog(t("Inbox"), list);
  // What was new stays marked until the dialog is closed.
  const fresh = new Set();
  let reads = 0;
  const read = async () => {
    if (!dialog.open || document.hidden) return;
    const turn = ++reads;
    /** @type {Inbox} */
    const { notices, now } = await asMyself("GET", "/api/me/inbox");
    if (turn < reads) return;
    const unread = notices.filter((notice) => !notice.read);
    for (const { id } of unread) fresh.add(id);
    const rows = notices.map((notice) => row(notice, fresh.has(notice.id), now));
    update(list, rows.length ? h("ul", "rows", rows) : h("p", "empty", EMPTY));
    if (unread.length && dialog.open) await asMyself("POST", "/api/me/inbox/read");
  };
  reread = () => read().catch((error) => update(list, h("p", "problem", explain(error))));
  update(list, h("p", "empty", t("Opening…")));
  reread();
}

document.addEventListener("visibilitychange", () => reread());

/** @param {Notice} notice @param {boolean} fresh @param {number} now */
function row(notice, fresh, now) {
  const { icon: picture, text, detail, href, action } = wordsOf(notice);
  const small = h("span", "detail", ago(now - notice.at), detail && [" · ", detail]);
  const parts = [
    icon(picture),
    h("span", "grow", text, fresh && [" ", badge(tc("an unread notice", "new"), "gold")], small),
    action ? h("span", "button small primary", action) : href && icon("forward"),
  ];
  return h("li", { "data-key": notice.id }, h(href ? "a" : "div", { href: href ?? null }, parts));
}

/** @param {number} ms */
function ago(ms) {
  const minutes = Math.floor(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  const relative = new Intl.RelativeTimeFormat(LOCALE);
  if (hours >= 24) return relative.format(-Math.floor(hours / 24), "day");
  if (hours > 0) return relative.format(-hours, "hour");
  return minutes > 0 ? relative.format(-minutes, "minute") : t("Just now");
}
