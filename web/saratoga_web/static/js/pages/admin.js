// The moderators' console. The query says what is on show, so that Back and links work.
import { logView, searchView, subjectView } from "../admin/lookups.js";
import { queueView } from "../admin/queue.js";
import { showEvidenceReplay } from "../admin/replay.js";
import { h } from "../lib/dom.js";
import { fetchProfile } from "../net/api.js";
import { actions } from "../ui/controls.js";
import { homeButton, showNotice, showPage } from "../ui/page.js";

export async function showAdmin() {
  const me = await fetchProfile();
  if (!me?.moderator) return showRefusal(me);
  const query = new URLSearchParams(location.search);
  const [id, replay] = ["id", "replay"].map((name) => encodeURIComponent(query.get(name) ?? ""));
  if (replay) return showEvidenceReplay(replay);
  const [current, view] = id
    ? ["", subjectView(id)]
    : query.has("search")
      ? ["Search", searchView(query.get("search") ?? "")]
      : query.has("log")
        ? ["Log", logView()]
        : ["Queue", queueView(query.get("kind") ?? "")];
  const tabs = Object.entries({ Queue: "", Search: "?search", Log: "?log" }).map(([label, rest]) =>
    h("a", { href: `/admin${rest}`, "aria-current": label === current && "page" }, label),
  );
  const nav = h("nav", { class: "console-tabs", "aria-label": "Moderation" }, tabs);
  showPage("Moderation", h("div", "console stack", h("h1", "", "Moderation"), nav, await view));
}

/** @param {Profile | null} me */
function showRefusal(me) {
  showNotice(
    "For moderators",
    h("p", "", "To tell them of a cheat or a rude name, press Report where you see it."),
    h("p", "muted", "If you are one, open this page in a browser that has your player."),
    me
      ? h("p", "muted", "If you run this site: ", h("code", "", `saratoga admin grant ${me.id}`))
      : h("p", "muted", "If you run this site, play a game and come back for the command to run."),
    actions(homeButton("primary")),
  );
}
