// The page that an organiser's code opens: it offers a membership to this device.

import { takeSecret } from "../account/secret.js";
import { mergeEffect, recordOf } from "../club/record.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { hasCode, request } from "../net/http.js";
import { identity } from "../net/identity.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";
import { homeButton, showNotice } from "../ui/page.js";

const MOVES =
  t(`If so, this device takes over your place in the club and your results there. Your old
  device leaves the club.`);

/** @param {string} id the club's */
export async function showMove(id) {
  // A sentence or a chat app may leave punctuation on the end of a link.
  const body = { code: takeSecret()?.match(/[a-z]+/i)?.[0] ?? "" };
  const [path, club] = [`/api/clubs/${id}/move`, `/c/${id}`];
  /** @param {unknown} error */
  const refuse = (error) => {
    if (!hasCode(error, "not_found", "forbidden")) throw error;
    const title = error.code === "not_found" ? t("This code doesn’t work") : t("Nothing was moved");
    const ways = actions(linkButton(t("Go to the club"), club, "primary"), homeButton());
    showNotice(title, h("p", "", error.message), ways);
  };
  /** @type {MoveOffer | void} */
  const offer = await request("POST", `${path}/preview`, { body, token: identity()?.token }).catch(
    refuse,
  );
  if (!offer) return;
  const take = () => asPlayer("POST", path, body).then(() => location.replace(club), refuse);
  const { member, into } = offer;
  showNotice(
    into ? t("Are these both you?") : t("Is this you?"),
    h("h2", "", verbatim(offer.club_name)),
    [member, into].map((record) => record && h("div", "member-record", recordOf(record))),
    into && h("p", "", t("This device stays in the club, and the other leaves it.")),
    into ? mergeEffect(offer) : h("p", "", MOVES),
    actions(
      button(into ? t("Yes, both are me") : t("Yes, that’s me"), take, "primary"),
      linkButton(t("No"), "/"),
    ),
  );
}
