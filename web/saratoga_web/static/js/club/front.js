// A club's front page: its notice, what is coming up, the league's leaders and the daily deal.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { button } from "../ui/controls.js";
import { dayPanel, seasonPanel } from "./day.js";
import { eventList } from "./events.js";
import { invitePanel } from "./invite.js";
import { leadersPanel, leagueOffer, readLeagues } from "./leagues.js";
import { editNotice } from "./settings.js";

const EVENTS_SHOWN = 3;
const SMALL_CLUB = 5;

/** @param {import("./view.js").ClubPage} page */
export async function frontSection(page) {
  const { club, query } = page;
  /** @type {Promise<ClubTournaments>} */
  const tournaments = page.read("/tournaments?limit=1");
  const readLeague = async () => {
    const leagues = await readLeagues(page);
    const [leaders, { past }] = await Promise.all([leadersPanel(page, leagues), tournaments]);
    return [leagueOffer(page, leagues, past[0]), leaders];
  };
  // Whoever leafs through the daily tables wants them at the top.
  const leafing = query.has("day") || query.has("page");
  const [{ upcoming }, league, day, season] = await Promise.all([
    tournaments,
    !leafing && readLeague(),
    dayPanel(page),
    seasonPanel(page),
  ]);
  const events = h(
    "section",
    { class: "panel urgent", "data-key": "events" },
    h("h2", "", t("Coming up")),
    eventList(upcoming.slice(0, EVENTS_SHOWN)),
  );
  // In a larger club the invite is on the members' page only.
  const invite = club.members.length < SMALL_CLUB && invitePanel(club, page.refresh);
  return h(
    "div",
    "columns",
    h("div", "stack", league, day),
    h("div", "stack", club.notice && notice(page), upcoming.length > 0 && events, invite, season),
  );
}

/** @param {import("./view.js").ClubPage} page */
function notice({ club, organiser, refresh }) {
  const edit = button(t("Edit"), () => editNotice(club, refresh), "small", {
    "aria-label": t("Edit the notice"),
  });
  return h(
    "section",
    // Translators: a club's pinned message.
    { class: "panel urgent club-notice", "aria-label": t("Notice"), "data-key": "notice" },
    h("p", { class: "grow", dir: "auto", translate: "no" }, club.notice),
    organiser && edit,
  );
}
