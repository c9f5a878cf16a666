// A club's invite link, as an organiser sees it, and the page that it opens for a non-member.

import { h } from "../lib/dom.js";
import { forSharing } from "../lib/language.js";
import { t } from "../lib/words.js";
import { asPlayer, publicUrl } from "../net/api.js";
import { hasCode, request } from "../net/http.js";
import { GAMES } from "../rules/games.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { followNames, playingAs, verbatim } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { homeButton, showNotice } from "../ui/page.js";
import { linkField } from "../ui/share.js";
import { alreadyAMember } from "./already-member.js";
import { nameForm } from "./ask-name.js";
import { memberCount } from "./words.js";

const NAMESAKE = t(`A member already has this name. If that is you, read on below. If not, add an
  initial, or press “Join the club” again.`);

/** @param {Club} club */
const inviteField = ({ id, invite }) =>
  linkField(t("Invite link"), forSharing(publicUrl(`/c/${id}?invite=${invite}`)));

/** After a removal. @param {Club} club */
export function showNewInvite(club) {
  const advice =
    t(`The old link and its QR code no longer work. Send this one to anyone who has yet to
    join, and keep it from whoever you removed.`);
  openDialog(t("The club has a new invite link"), h("p", "", advice), inviteField(club));
}

/** @param {Club} club @param {() => Promise<unknown>} refresh */
export function invitePanel(club, refresh) {
  const { id, invite } = club;
  if (!invite) return null;
  const src = `/api/clubs/${id}/qr.svg?invite=${invite}&origin=${encodeURIComponent(publicUrl())}`;
  const replace = async () => {
    const effect = t("The present link and its QR code stop working. Members stay.");
    if (!(await confirmed(t("Replace the invite link?"), effect, t("Replace")))) return;
    await asPlayer("POST", `/api/clubs/${id}/invite`);
    await refresh();
    toast(t("The invite link has been replaced."));
  };
  return h(
    "section",
    { class: "panel urgent", "data-key": "invite" },
    h("h2", "", t("Invite people")),
    h("p", "muted", t("Anyone with this link can join.")),
    inviteField(club),
    h("img", { class: "qr", src, alt: t("QR code of the invite link"), width: 200, height: 200 }),
    h("p", "centred", button(t("Replace the link"), replace, "plain")),
  );
}

/** @param {string} id @param {string} invite @param {() => Promise<unknown>} enter */
export async function showInvitation(id, invite, enter) {
  /** @type {ClubInvitation} */
  let club;
  try {
    club = await request("GET", `/api/clubs/${id}/invite?invite=${invite}`);
  } catch (error) {
    if (!hasCode(error, "forbidden")) throw error;
    return showShutOut(t("This invite does not work"), error.message);
  }
  const join = async () => {
    try {
      await asPlayer("POST", `/api/clubs/${id}/join`, { invite });
    } catch (error) {
      if (!hasCode(error, "forbidden", "race_full", "not_found")) throw error;
      return showShutOut(t("You cannot join this club"), error.message);
    }
    await enter();
  };
  const member = alreadyAMember({ club: id });
  let warnedOf = "";
  /** @param {string} name */
  const namesake = async (name) => {
    if (name === warnedOf) return undefined;
    const body = { invite, name };
    if (!(await request("POST", `/api/clubs/${id}/name-check`, { body })).taken) return undefined;
    warnedOf = name;
    member.toggleAttribute("open", true);
    requestAnimationFrame(() => member.scrollIntoView({ block: "nearest" }));
    return NAMESAKE;
  };
  followNames(club.generated_names, []);
  showNotice(
    t("You’re invited to a club"),
    h("h2", "", verbatim(club.name)),
    h("p", "", t("A deal of its own every day, a season every month, and its own tournaments.")),
    h("p", "muted", `${memberCount(club.size)} · ${GAMES[club.game].title}`),
    club.generated_names
      ? [actions(button(t("Join the club"), join, "primary")), playingAs()]
      : nameForm(t("Join the club"), join, namesake),
    member,
  );
}

/** @param {string} title @param {string} reason @param {Child} [advice] */
export function showShutOut(title, reason, advice) {
  const ways = actions(homeButton("primary"), linkButton(t("Start a club"), "/clubs"));
  showNotice(title, h("p", "", reason), advice, ways);
}
