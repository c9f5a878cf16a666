// The question for someone who is about to join a club that they may be in already.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { identity } from "../net/identity.js";
import { shortDate } from "../tournament/words.js";
import { linkButton } from "../ui/controls.js";

const DO_NOT_REJOIN = t("Please don’t join again: you would be in the tables twice.");
const ASK =
  t(`Ask an organiser to open Members and choose “Move to a new device” for you. Point this
  device’s camera at their code, and your results come with you.`);
const SIGN_IN = t(`Or sign in as before, with a link from your other device, a passkey or your
  recovery code.`);

/** On a device whose membership has moved to another, it opens and says so.
 * @param {{club: string} | {tournament: string}} place */
export function alreadyAMember(place) {
  const path = "club" in place ? `/c/${place.club}` : `/t/${place.tournament}`;
  const summary = h("summary", "", t("Already a member?"));
  const first = h("p", "", DO_NOT_REJOIN);
  const element = h(
    "details",
    "already-member",
    summary,
    first,
    h("p", "", ASK),
    h("p", "", SIGN_IN),
    linkButton(t("Sign in as before"), `/link?then=${path}`),
  );
  /** @param {MovedAway} answer */
  const tell = ({ moved_at }) => {
    if (moved_at === null) return;
    summary.textContent = t("Your membership has moved");
    first.textContent = t(
      `On {date}, your place in the club and your results there went to another device. Nothing
      outside the club was moved. Want to play here instead?`,
      { date: shortDate(moved_at) },
    );
    element.open = true;
  };
  // The question stands whether or not this is answered.
  if (identity())
    asMyself("GET", `/api/me/moved?${new URLSearchParams(place)}`).then(tell, () => {});
  return element;
}
