// The masthead's count of unread notices, and the inbox that it opens.
import { icon } from "../art/icons.js";
import { h, update } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { device } from "../lib/storage.js";
import { asMyself } from "../net/api.js";
import { explain } from "../net/http.js";
import { identity } from "../net/identity.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { badge } from "../ui/names.js";
import { onNews } from "./socket.js";
import { wordsOf } from "./words.js";

const EMPTY = "Nothing yet. Challenges, their results and your clubs’ tournaments will come here.";

/** Reads the inbox again, if it is open. */
let reread = () => {};

export function inboxButton() {
  const count = h("span", "inbox-count");
  const bell = button([icon("bell"), count], openInbox, "quiet square inbox-bell");
  const draw = () => {
    // It is kept on the device, so that it does not blink on each new page.
    const [player, kept] = [identity(), device.get("unread")];
    const unread = kept && kept.player === player?.id ? kept.unread : 0;
    bell.hidden = !player;
    bell.title = unread ? `Inbox, ${unread} unread` : "Inbox";
    bell.setAttribute("aria-label", bell.title);
    update(count, unread > 9 ? "9+" : unread || "");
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
  const dialog = openDialog("Inbox", list);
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
  update(list, h("p", "empty", "Opening…"));
  reread();
}

document.addEventListener("visibilitychange", () => reread());

/** @param {Notice} notice @param {boolean} fresh @param {number} now */
function row(notice, fresh, now) {
  const { icon: picture, text, detail, href, action } = wordsOf(notice);
  const small = h("span", "detail", ago(now - notice.at), detail && [" · ", detail]);
  const parts = [
    icon(picture),
    h("span", "grow", text, fresh && [" ", badge("new", "gold")], small),
    action ? h("span", "button small primary", action) : href && icon("forward"),
  ];
  return h("li", { "data-key": notice.id }, h(href ? "a" : "div", { href: href ?? null }, parts));
}

/** @param {number} ms */
function ago(ms) {
  const minutes = Math.floor(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${plural(Math.floor(hours / 24), "day")} ago`;
  if (hours > 0) return `${plural(hours, "hour")} ago`;
  return minutes > 0 ? `${plural(minutes, "minute")} ago` : "Just now";
}
