// A club's roster, and what its organisers and members can do about it.

import { challengeButton, personMenu } from "../challenges/button.js";
import { h } from "../lib/dom.js";
import { LOCALE } from "../lib/language.js";
import { rich, t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { identity } from "../net/identity.js";
import { openReport } from "../report/button.js";
import { shortDate } from "../tournament/words.js";
import { avatar } from "../ui/avatar.js";
import { actions, button, iconButton, panel } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog, openForm, textField } from "../ui/dialog.js";
import { badge, nameOf, profileLink, verbatim } from "../ui/names.js";
import { tableActions } from "../ui/table-actions.js";
import { matching } from "./alike.js";
import { handoverButtons, namesakesPanel } from "./handover.js";
import { invitePanel, showNewInvite } from "./invite.js";
import { PAGE_SIZE } from "./view.js";
import { memberCount } from "./words.js";

/** @typedef {import("./view.js").ClubPage} ClubPage */

const SEARCH_FROM = 12;
let typed = "";

/** @param {ClubPage} page */
export async function membersSection(page) {
  const { club } = page;
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    typed = target.value;
    page.redraw();
  };
  const label = t("Find a member");
  const search = h("input", { type: "text", "aria-label": label, placeholder: label, oninput });
  const wanted = typed.trim();
  const found = matching(club.members, typed).sort(
    (a, b) => Number(b.organiser) - Number(a.organiser),
  );
  const offset = wanted ? 0 : page.offset;
  const rows = found.slice(offset, offset + PAGE_SIZE).map((member) => memberRow(page, member));
  const roster = panel(
    memberCount(club.members.length),
    (club.members.length >= SEARCH_FROM || typed) && search,
    found.length
      ? h("ul", { class: "rows roster", "aria-label": t("Members") }, rows)
      : h("p", "empty", t("No member has that name.")),
    wanted
      ? found.length > PAGE_SIZE &&
          h(
            "p",
            "muted",
            t("The first {count} of {total}.", { count: PAGE_SIZE, total: found.length }),
          )
      : page.paging(found.length),
    rosterActions(club),
  );
  const invite = invitePanel(club, page.refresh);
  const main = h("div", "stack", namesakesPanel(page), roster);
  return h("div", "columns", main, h("div", "stack", invite, membership(page)));
}

/** @param {Club} club */
function rosterActions({ id, name, members, time_zone }) {
  const dates = new Intl.DateTimeFormat(LOCALE, { dateStyle: "long", timeZone: time_zone });
  return tableActions({
    owner: name,
    title: t("Members"),
    rows: members,
    headings: [null, t("Name")],
    columns: [
      [t("Role"), (member) => (member.organiser ? t("Organiser") : t("Member")), "words"],
      // Translators: a column of dates.
      [t("Joined"), (member) => dates.format(member.joined_at), "words"],
    ],
    result: (member) => (member.organiser ? t("Organiser") : ""),
    csv: `/api/clubs/${id}?format=csv`,
  });
}

/** @param {ClubPage} page @param {ClubMember} member */
function memberRow(page, member) {
  const manage = () => openMember(page, member);
  const mine = member.player === identity()?.id;
  return h(
    "li",
    { "data-key": member.player },
    avatar({ ...member, id: member.player }),
    h(
      "span",
      "grow",
      profileLink(member),
      member.organiser && badge(t("organiser"), "gold"),
      mine && badge(t("you")),
      h("span", "detail", t("Since {date}", { date: shortDate(member.joined_at) })),
    ),
    page.organiser
      ? iconButton("more", t("Manage {name}", { name: `${member.name} #${member.tag}` }), manage)
      : personMenu(member, { game: page.club.game }),
  );
}

/** @param {ClubPage} page @param {ClubMember} member */
function openMember(page, member) {
  const { club, refresh } = page;
  const path = `/api/clubs/${club.id}/members/${member.player}`;
  const mine = member.player === identity()?.id;
  const appoint = async () => {
    await asPlayer("PATCH", path, { organiser: !member.organiser });
    closeDialogs();
    await refresh();
  };
  const remove = async () => {
    const effect = t(`Their past results stay. The invite link is replaced, so that they cannot come
      back by it, even as a new player.`);
    if (
      !(await confirmed(
        rich("Remove {name}?", { name: verbatim(member.name) }),
        effect,
        t("Remove"),
        "danger",
      ))
    )
      return;
    await asPlayer("DELETE", path);
    await refresh();
    showNewInvite(page.club);
  };
  const demotion = mine ? t("Step down as organiser") : t("Make an ordinary member");
  const powers = t(
    "Organisers invite and remove people, hold tournaments, and can change or delete the club.",
  );
  openDialog(
    nameOf(member),
    h(
      "div",
      "menu",
      !club.generated_names && button(t("Change name in the club"), () => openNaming(page, member)),
      handoverButtons(page, member),
      challengeButton(member, club.game),
      button(member.organiser ? demotion : t("Make an organiser"), appoint),
      !mine &&
        button(t("Report"), () =>
          openReport({ player: member.player, club: club.id }, member.name),
        ),
      !mine && button(t("Remove from the club"), remove, "danger"),
    ),
    h("p", "muted small", powers),
  );
}

/** @param {ClubPage} page @param {ClubMember} member */
function openNaming({ club, refresh }, { player, name }) {
  const { input, field } = textField(t("Name"), { value: name, dir: "auto", autofocus: true });
  const effect =
    t(`It shows in all of this club’s tables and games, and nowhere else. Leave it empty
    to go back to the name that they chose.`);
  const save = async () => {
    if (input.value === name) return undefined; // Or their own name would become a fixed one.
    await asPlayer("PATCH", `/api/clubs/${club.id}/members/${player}`, { name: input.value });
    await refresh();
    return undefined;
  };
  openForm(t("Name in the club"), [field, h("p", "muted small", effect)], t("Save"), save);
  input.select();
}

/** @param {ClubPage} page */
function membership({ club, organiser }) {
  const me = identity()?.id;
  const others = club.members.filter(({ player }) => player !== me);
  const alone = organiser && !others.some((member) => member.organiser);
  const leave = async () => {
    let effect = t("Your past results stay. To come back you will need an invite link.");
    if (!others.length)
      effect = t("You are its last member, so the club is deleted, with its tables.");
    else if (alone) effect += ` ${t("Its longest-standing member becomes the organiser.")}`;
    if (!(await confirmed(t("Leave this club?"), effect, t("Leave"), "danger"))) return;
    await asPlayer("DELETE", `/api/clubs/${club.id}/members/${me}`);
    location.replace("/clubs");
  };
  const second = t(
    "You are the only organiser. Appoint a second, in case you lose this browser’s player.",
  );
  return panel(
    t("Your membership"),
    alone && others.length > 0 && h("p", "muted", second),
    !organiser && h("p", "muted", t("To bring somebody in, ask an organiser for the invite link.")),
    actions(button(t("Leave the club"), leave, "danger")),
  );
}
