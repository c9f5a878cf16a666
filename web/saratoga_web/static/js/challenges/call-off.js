import { t } from "../lib/words.js";
import { asMyself } from "../net/api.js";
import { hasCode } from "../net/http.js";
import { confirmed } from "../ui/dialog.js";
import { mySeat } from "../ui/race-words.js";

/** Whether calling it off is taking back one's own offer. @param {Race} race */
function isWithdrawal(race) {
  const me = mySeat(race);
  return me?.offset_ms !== null && (race.state !== "waiting" || race.players[0] === me);
}

/** @param {Race} race */
export const callOffLabel = (race) =>
  // Translators: buttons that take back your own challenge, and refuse another's.
  isWithdrawal(race) ? t("Withdraw") : t("Decline");

/** Declines or withdraws, after asking. @param {Race} race @returns {Promise<boolean>} */
export async function callOff(race) {
  const [question, effect] = isWithdrawal(race)
    ? [t("Withdraw this challenge?"), t("They can no longer answer it.")]
    : [t("Decline this challenge?"), t("They are told.")];
  const text = `${effect} ${t("It counts as a win or a loss for neither of you.")}`;
  if (!(await confirmed(question, text, callOffLabel(race), "danger"))) return false;
  await asMyself("DELETE", `/api/challenges/${race.id}`).catch((error) => {
    if (!hasCode(error, "no_such_race")) throw error;
  });
  return true;
}
