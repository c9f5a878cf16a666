import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { hasCode, request } from "../net/http.js";
import { forgetPlayer, identity, nextToken, takeUpToken } from "../net/identity.js";
import { mayLeaveGames } from "../offline/send.js";
import { confirmed, openForm } from "../ui/dialog.js";
import { toast } from "../ui/notices.js";
import { describe, fetchCredentials, trustedHere } from "./credentials.js";

const ELSEWHERE = t(`Every other device is signed out at once, and any link or key that you have
  shared or saved stops working. This device carries on.`);
const CHOOSE = t(`Tick what you want to keep, and the rest is removed. Keep only what you added
  yourself, and no code that someone else may have seen.`);
const UNCONFIRMED = t("No answer came, so it may not have happened. Trying again is safe.");
const CAN_RETURN = t("You can sign in again with your passkey or recovery code.");
const CANNOT_RETURN =
  t(`You have no passkey or recovery code. Unless another device has your account,
  you will lose it for good.`);

export async function openSignOutElsewhere() {
  const choices = (await fetchCredentials()).map((credential) => {
    const { id } = credential;
    const box = h("input", { type: "checkbox", value: id, checked: trustedHere().includes(id) });
    return { box, field: h("label", "field", describe(credential), box) };
  });
  const fields = h(
    "div",
    "stack",
    h("p", "", ELSEWHERE),
    choices.length > 0 && h("p", "warning small", CHOOSE),
    choices.map(({ field }) => field),
  );
  openForm(t("Sign out everywhere else?"), fields, t("Sign out the others"), async () => {
    const player = identity();
    if (!player) return;
    const keep = choices.filter(({ box }) => box.checked).map(({ box }) => box.value);
    const token = nextToken(player);
    try {
      await asMyself("POST", "/api/me/token", { token, keep });
    } catch (error) {
      if (hasCode(error, "offline")) return UNCONFIRMED;
      throw error;
    }
    takeUpToken(player, token);
    toast(t("Every other device has been signed out."));
  });
}

/** For a borrowed or shared device. */
export async function signOutHere() {
  const [text, look] = (await fetchCredentials()).length
    ? [CAN_RETURN, "primary"]
    : [CANNOT_RETURN, "danger"];
  if (!(await confirmed(t("Sign out on this device?"), text, t("Yes, sign out"), look))) return;
  if (!(await mayLeaveGames())) return;
  await request("DELETE", "/api/recovery");
  forgetPlayer();
  location.assign("/");
}
