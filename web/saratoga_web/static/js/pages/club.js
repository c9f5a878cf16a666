import { alreadyAMember } from "../club/already-member.js";
import { eventsSection } from "../club/events.js";
import { frontSection } from "../club/front.js";
import { showInvitation, showShutOut } from "../club/invite.js";
import { leaguesSection } from "../club/leagues.js";
import { membersSection } from "../club/members.js";
import { followClub } from "../club/news.js";
import { joinRequests } from "../club/requests.js";
import { seasonSection } from "../club/season.js";
import { editNotice, openSettings } from "../club/settings.js";
import { ClubPage } from "../club/view.js";
import { memberCount, todaysStep } from "../club/words.js";
import { zoneName } from "../club/zones.js";
import { clubsLastSeen, rememberClubs } from "../home/next-up.js";
import { h, setText, update } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { rich, t } from "../lib/words.js";
import { read, site } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { openReport } from "../report/button.js";
import { GAMES } from "../rules/games.js";
import { withDifficulty } from "../tournament/words.js";
import { button, linkButton } from "../ui/controls.js";
import { closeDialogs } from "../ui/dialog.js";
import { generatedNameNote, verbatim } from "../ui/names.js";
import { showNotFound, showPage } from "../ui/page.js";

/** @type {Record<string, [label: string, draw: (page: ClubPage) => Promise<Child>]>} */
const SECTIONS = {
  "": [t("Today"), frontSection],
  leagues: [t("League"), leaguesSection],
  season: [t("Season"), seasonSection],
  tournaments: [t("Tournaments"), eventsSection],
  members: [t("Members"), membersSection],
};

/** @param {string} id @param {string} [section] @returns {Promise<void>} */
export async function showClub(id, section = "") {
  if (!Object.hasOwn(SECTIONS, section)) return showNotFound();
  const query = new URLSearchParams(location.search);
  // A sentence or a chat app may leave punctuation on the end of a link.
  const invite = query.get("invite")?.match(/[a-z]+/i)?.[0];
  let club;
  try {
    [club] = await Promise.all([read(`/api/clubs/${id}`), site()]);
  } catch (error) {
    if (!invite || !hasCode(error, "forbidden")) return showRefusal(id, error);
    return showInvitation(id, invite, () => showClub(id, section));
  }
  // So that a member who shares this page's address does not share the invite.
  if (query.has("invite")) history.replaceState(history.state, "", location.pathname);
  if (clubsLastSeen() === 0) rememberClubs(1);
  await showToMember(club, section);
}

/** Shows a final refusal, and rethrows any other error.
 * @param {string} id @param {unknown} error */
function showRefusal(id, error) {
  if (!hasCode(error, "forbidden", "not_found")) throw error;
  closeDialogs();
  if (error.code === "not_found") showShutOut(t("No such club"), error.message);
  else showShutOut(t("Members only"), error.message, alreadyAMember({ club: id }));
}

/** @param {Club} club @param {string} section */
async function showToMember(club, section) {
  const [head, top, body] = [h("header", "club-head felt"), h("div", "club-top"), h("div")];
  const countdown = h("strong", { role: "timer" });
  const [label, drawSection] = SECTIONS[section];
  let draws = 0;
  const page = new ClubPage(club, async () => {
    const turn = ++draws;
    const content = await drawSection(page);
    if (turn < draws) return;
    update(head, heading(page, countdown));
    update(body, content);
    if (page.organiser && !top.firstChild) top.append(joinRequests(club.id));
    top.hidden = !page.organiser;
  });
  const refresh = async () => {
    if (head.isConnected) await page.refresh().catch((error) => showRefusal(club.id, error));
  };
  const tick = () => setText(countdown, clockTime(page.club.today.next_deal_at - page.now()));
  await page.redraw();
  tick();
  showPage(
    section ? `${label} · ${club.name}` : club.name,
    head,
    top,
    tabs(club.id, section),
    body,
  );
  setInterval(tick, 250);
  followClub(page, refresh);
}

/** @param {ClubPage} page @param {Element} countdown */
function heading({ club, organiser, refresh }, countdown) {
  const { today } = club;
  const step = todaysStep(club);
  const settings = button(t("Settings"), () => openSettings(club, refresh), "plain");
  const report = button(t("Report"), () => openReport({ club: club.id }, club.name), "plain");
  const facts = `${memberCount(club.members.length)} · ${zoneName(club.time_zone)}`;
  const next =
    club.game === today.game
      ? rich("Next deal in {time}", { time: countdown })
      : // Translators: {time} counts down to the club's next deal, which is of this other game.
        rich("{game} in {time}", { game: GAMES[club.game].title, time: countdown });
  return [
    h(
      "div",
      "grow",
      h("h1", "", verbatim(club.name)),
      h("p", "muted", facts, " · ", organiser ? settings : report),
      organiser &&
        !club.notice &&
        h(
          "p",
          "",
          button(t("Pin a notice"), () => editNotice(club, refresh), "plain"),
        ),
      club.generated_names && h("p", "muted", generatedNameNote()),
    ),
    h(
      "div",
      "club-today",
      linkButton(step.label, step.href, step.due ? "gold" : ""),
      h("p", "muted small", withDifficulty(GAMES[today.game].title, today), " · ", next),
    ),
  ];
}

/** @param {string} id @param {string} current */
function tabs(id, current) {
  const links = Object.entries(SECTIONS).map(([section, [label]]) => {
    const href = section ? `/c/${id}/${section}` : `/c/${id}`;
    return h("a", { href, "aria-current": section === current && "page" }, label);
  });
  return h("nav", { class: "tabs club-tabs", "aria-label": t("Club") }, links);
}
