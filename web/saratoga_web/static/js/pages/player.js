import { blockButton } from "../account/block-button.js";
import { challengeForm } from "../challenges/button.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { read } from "../net/api.js";
import { hasCode, request } from "../net/http.js";
import { identity } from "../net/identity.js";
import { historyList } from "../progress/history.js";
import { newMark } from "../progress/newcomers.js";
import { recordsPanel } from "../progress/records.js";
import { reportButton } from "../report/button.js";
import { avatar } from "../ui/avatar.js";
import { linkButton, panel, stat } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { showDeadEnd, showPage } from "../ui/page.js";

const SHOWN = t("Quick matches, closed dailies and public races are listed. Others stay private.");

/** @param {string} id */
export async function showPlayer(id) {
  /** @type {[PublicProfile, HTMLElement]} */
  let answers;
  try {
    const path = `/api/players/${id}`;
    // One's own public profile is read with no token, which would add the private figures.
    const figures = id === identity()?.id ? request("GET", path) : read(path);
    answers = await Promise.all([figures, historyList(`${path}/history`, id, t("None to show."))]);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    return showDeadEnd(t("No such player"), t("The account may have been deleted."));
  }
  const [profile, history] = answers;
  showPage(
    profile.name,
    h(
      "header",
      "page-head named profile",
      avatar(profile),
      h("h1", "", nameOf(profile)),
      newMark(profile),
      id !== identity()?.id &&
        h("span", "objections", blockButton(profile), reportButton({ player: id }, profile.name)),
    ),
    h(
      "div",
      "columns",
      h(
        "div",
        "stack",
        recordsPanel(profile),
        panel(t("Public races"), history, h("p", "muted small", SHOWN)),
      ),
      id === identity()?.id ? ownPanel() : rivalry(profile),
    ),
  );
}

function ownPanel() {
  const text = t("This is your profile as others see it, with no club games in its figures.");
  return panel(t("It’s you"), h("p", "muted", text), linkButton(t("Your full profile"), "/me"));
}

/** @param {PublicProfile} profile */
function rivalry(profile) {
  const { head_to_head: record } = profile;
  const met = record && record.won + record.drawn + record.lost > 0;
  const element = panel(
    t("Head to head"),
    met
      ? h(
          "div",
          "stats",
          // Translators: this and the next two are captions under a count of races.
          stat(record.won, t("you won")),
          stat(record.drawn, t("drawn")),
          stat(record.lost, t("they won")),
        )
      : h("p", "", t("You have not raced each other yet.")),
    challengeForm(profile),
  );
  element.classList.add("urgent");
  return element;
}
