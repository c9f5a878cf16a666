// What an organiser does about a member's second device: move the membership, or merge two.

import { h, setText, update } from "../lib/dom.js";
import { clockTime } from "../lib/format.js";
import { rich, t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { identity } from "../net/identity.js";
import { shortDate } from "../tournament/words.js";
import { actions, button } from "../ui/controls.js";
import { closeDialogs, openDialog, openForm, placeholder, textField } from "../ui/dialog.js";
import { nameOf, verbatim } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { linkField } from "../ui/share.js";
import { ALIKE, matching } from "./alike.js";
import { mergeEffect, recordOf, roleWarning } from "./record.js";

/** @typedef {import("./view.js").ClubPage} ClubPage */
/** @typedef {Named & {player: string}} Someone */

const SHOWN = 6;
const SCAN = t(`Ask them to point the new device’s camera at this code. It takes over their place in
  the club and their results here, and the old device leaves the club. Show it to nobody else.`);
const NAMESAKES = t(`One person on two devices? Merge them. If they are two people, give one a
  different name.`);
const WHICH = t("The other leaves the club. A device shows its # tag under Profile.");

/** @param {string} clubId @param {Someone} member */
const pathOf = (clubId, member) => `/api/clubs/${clubId}/members/${member.player}`;

/** For a member's menu. @param {ClubPage} page @param {ClubMember} member */
export function handoverButtons(page, member) {
  return [
    button(t("Move to a new device"), () => openCode(page, member)),
    page.club.members.length > 1 &&
      button(t("Merge with another member"), () => chooseOther(page, member)),
  ];
}

/** @param {ClubPage} page @param {ClubMember} member */
function openCode(page, member) {
  const path = `${pathOf(page.club.id, member)}/code`;
  const withdraw = async () => {
    await asMyself("DELETE", path);
    dialog.close();
    toast(t("The code no longer works."));
  };
  /** @param {DeviceLink} made */
  const show = ({ url, qr, expires_at }) => {
    const left = h("p", "muted small centred");
    const box = h(
      "div",
      "stack",
      h("p", "", SCAN),
      h("img", { class: "qr move-code", src: qr, alt: t("QR code"), width: 280, height: 280 }),
      left,
      linkField(t("Private link"), url),
      h("p", "centred", button(t("Withdraw the code"), withdraw, "plain")),
    );
    /** @param {string} text @param {Element} next */
    const end = (text, next) => {
      clearInterval(timer);
      box.replaceChildren(h("p", { role: "status" }, text), actions(next));
    };
    const tick = () => {
      const ms = expires_at - page.now();
      if (!dialog.open) clearInterval(timer);
      else if (!page.club.members.some(({ player }) => player === member.player))
        end(t("The old device has left the club."), button(t("Done"), closeDialogs, "primary"));
      else if (ms <= 0)
        end(
          t("This code has run out."),
          button(t("Make another"), () => openCode(page, member), "primary"),
        );
      else setText(left, t("It works once. Time left: {time}", { time: clockTime(ms) }));
    };
    const timer = setInterval(tick, 250);
    tick();
    return [box];
  };
  const dialog = openDialog(
    t("Move to a new device"),
    h("p", "", h("strong", "", nameOf(member))),
    member.organiser &&
      h(
        "p",
        "warning",
        rich(
          "<b>Whoever scans this code</b> will become an organiser, and could then remove members or delete the club.",
          { b: (words) => h("strong", "", words) },
        ),
      ),
    placeholder(asMyself("POST", path).then(show), t("Making a code…")),
  );
}

/** Namesakes come first, then the newest. @param {ClubPage} page @param {ClubMember} member */
function chooseOther(page, member) {
  const alike = (/** @type {ClubMember} */ { name }) =>
    Number(ALIKE.compare(name, member.name) === 0);
  const others = page.club.members
    .filter(({ player }) => player !== member.player)
    .sort((a, b) => alike(b) - alike(a) || b.joined_at - a.joined_at);
  const list = h("div", "menu");
  const { input, field } = textField(t("Find a member"), {});
  const draw = () => {
    const found = matching(others, input.value);
    const rows = found.slice(0, SHOWN).map((other) => {
      const since = h("span", "detail", t("Joined {date}", { date: shortDate(other.joined_at) }));
      return button(h("span", "", nameOf(other), since), () => openMerge(page, member, other));
    });
    const more =
      found.length > SHOWN && h("p", "muted small", t("Type a name to find the others."));
    update(list, [rows, more, !found.length && h("p", "muted", t("No member has that name."))]);
  };
  input.addEventListener("input", draw);
  draw();
  openDialog(
    t("Merge two members"),
    h(
      "p",
      "",
      rich("Who is the same person as {name}?", { name: h("strong", "", nameOf(member)) }),
    ),
    others.length > SHOWN && field,
    list,
  );
}

/** @param {ClubPage} page @param {ClubMember} one @param {ClubMember} other */
async function openMerge(page, one, other) {
  const { id } = page.club;
  /** @type {MergePreview} */
  const preview = await asMyself("GET", `${pathOf(id, one)}/merge?into=${other.player}`);
  if (!preview.into) return toast(t("One of the two is no longer a member."));
  /** @param {MemberRecord} record */
  const lastSeen = (record) =>
    record.player === identity()?.id
      ? Number.MAX_SAFE_INTEGER
      : Math.max(record.joined_at, record.last_played_at ?? 0);
  const both = [preview.member, preview.into].sort(
    (a, b) => Number(b.organiser) - Number(a.organiser) || lastSeen(b) - lastSeen(a),
  );
  const radios = both.map((_, index) =>
    h("input", { type: "radio", name: "stays", checked: !index }),
  );
  const cards = both.map((record, index) =>
    h("label", "member-record", radios[index], recordOf(record)),
  );
  const choice = h("fieldset", "record-choice", h("legend", "", t("Which device stays?")), cards);
  const chosen = () => (radios[0].checked ? both : [both[1], both[0]]);
  const warning = h("div", { role: "status" });
  choice.addEventListener("change", () => {
    const [stays, goes] = chosen();
    update(warning, goes.organiser && !stays.organiser && roleWarning(nameOf(stays)));
  });
  const fields = [choice, warning, h("p", "muted small", WHICH), mergeEffect(preview)];
  openForm(t("Merge two members"), fields, t("Merge them"), async () => {
    const [stays, goes] = chosen();
    await asMyself("POST", `${pathOf(id, goes)}/merge`, { into: stays.player });
    toast(t("They are one member now."));
    if (goes.player === identity()?.id) location.reload();
    else await page.refresh();
    return undefined;
  });
}

/**
 * Asks whether a guest is this member on a new device. If so, the guest takes the membership.
 * @param {string} clubId @param {Someone} member @param {Someone} guest
 * @param {() => Promise<unknown>} admit makes the guest a member
 * @returns {Promise<boolean>} whether it was done
 */
export async function samePerson(clubId, member, guest, admit) {
  const path = `${pathOf(clubId, member)}/merge`;
  /** @type {MergePreview} */
  const preview = await asMyself("GET", `${path}?into=${guest.player}`);
  const own = member.player === identity()?.id;
  const fields = [
    h("div", "member-record", recordOf(preview.member)),
    h(
      "p",
      "",
      rich("This membership and its results go to the device of {name}.", { name: nameOf(guest) }),
    ),
    own
      ? h("p", "warning", t("It is your own membership. This device will leave the club."))
      : h("p", "", t("The old device leaves the club.")),
    preview.member.organiser && roleWarning(nameOf(guest)),
    h("p", "muted small", t("Anyone can type a name, so check with them first.")),
  ];
  let done = false;
  openForm(t("Same person, new device?"), fields, t("Yes, move it"), async () => {
    await admit();
    await asMyself("POST", path, { into: guest.player });
    done = true;
    return undefined;
  });
  const dialog = document.querySelector("dialog[open]");
  await new Promise((resolve) => dialog?.addEventListener("close", resolve));
  return done;
}

/** Points out to an organiser the members who share a name. @param {ClubPage} page */
export function namesakesPanel(page) {
  if (!page.organiser || page.club.generated_names) return null;
  // The sort is stable, so the senior of any namesakes comes first.
  const byName = [...page.club.members].sort((a, b) => ALIKE.compare(a.name, b.name));
  let [first] = byName;
  const pairs = byName.slice(1).flatMap((member) => {
    if (ALIKE.compare(first.name, member.name) === 0) return [[first, member]];
    first = member;
    return [];
  });
  if (!pairs.length) return null;
  const rows = pairs
    .sort(([, a], [, b]) => b.joined_at - a.joined_at)
    .slice(0, SHOWN / 2)
    .map(([senior, junior]) =>
      h(
        "li",
        { "data-key": junior.player },
        h(
          "span",
          "grow",
          verbatim(senior.name),
          h(
            "span",
            "detail",
            h("span", { dir: "ltr", translate: "no" }, `#${senior.tag} · #${junior.tag}`),
          ),
        ),
        button(t("Merge…"), () => openMerge(page, senior, junior)),
      ),
    );
  return h(
    "section",
    { class: "panel urgent", "data-key": "namesakes" },
    h("h2", "", t("Members with the same name")),
    h("p", "muted", NAMESAKES),
    h("ul", "rows", rows),
    pairs.length > rows.length &&
      h(
        "p",
        "muted small",
        t("The newest {count} of {total}.", { count: rows.length, total: pairs.length }),
      ),
  );
}
