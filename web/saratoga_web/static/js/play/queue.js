// The wait for a quick match, and what there is to do meanwhile.

import { h, update } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { tab } from "../lib/storage.js";
import { rich, t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { explain, hasCode } from "../net/http.js";
import { GAMES } from "../rules/games.js";
import { attentionOffer } from "../ui/attention.js";
import { button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { showWaiting } from "../ui/page.js";
import { howToPlay } from "../ui/rules-dialog.js";
import { lineTrouble } from "./race-notes.js";

/**
 * This tab's place in the queue, kept as `queue`.
 * @typedef {object} Queueing
 * @property {string} id
 * @property {string} game
 * @property {boolean} [hurry] go on to the ladder if no live opponent comes at once
 * @property {boolean} [practising] the wait goes on behind a practice game
 * @property {boolean} [handedOver] that game's page held the seat, and has passed it on
 */

// Whoever is waiting already is met at once. This is just time enough to choose to wait.
const HURRY_S = 3;

/** @param {string} game @returns {Promise<string | null>} a race against someone's recorded win */
async function pacer(game) {
  try {
    return (await asPlayer("POST", `/api/pacer/${game}`)).id;
  } catch (error) {
    if (hasCode(error, "not_found")) return null;
    throw error;
  }
}

/** @param {import("./session.js").Session} session @returns its redrawing */
export function showQueue(session) {
  const { id, game } = session.race;
  const status = h("p", { role: "status" });
  const offer = h("div", "stack offer");
  let secondsLeft = tab.get("queue")?.hurry ? HURRY_S : null;
  let noRecordings = false;
  const terms = t(
    `A rated race at {game}. The first to win takes it, and whoever
    leaves it for {seconds, plural, one {# second} other {# seconds}} forfeits.`,
    { game: GAMES[game].title, seconds: Number(policyOf(session.race).forfeitAfterS) },
  );
  const rival = () => session.players.find((player) => player.id !== session.me?.id);

  /** Only once the other race exists, so that a failed request costs nobody their place.
   * @param {string} path */
  const leaveFor = async (path) => {
    tab.set("queue", null);
    if (await session.leave()) location.replace(path);
  };
  /** @param {string} race */
  const switchTo = async (race) => {
    // A live opponent may have turned up meanwhile, or the player may have cancelled.
    if (rival() || session.leaving || session.closed) return;
    tab.set("ready", race);
    await leaveFor(`/r/${race}`);
  };
  const raceAtOwnLevel = async () => switchTo((await asPlayer("POST", `/api/ladder/${game}`)).id);
  const raceRecording = async () => {
    const race = await pacer(game);
    if (race) await switchTo(race);
    else noRecordings = true;
    draw();
  };
  const practise = () => {
    tab.set("queue", { id, game, practising: true });
    location.replace(`/play/${game}`);
  };
  const keepWaiting = () => {
    secondsLeft = null;
    tab.set("queue", { id, game });
    draw();
  };
  let asking = false;
  const ticker = setInterval(async () => {
    if (secondsLeft === null || !offer.isConnected || session.closed) return clearInterval(ticker);
    const busy = asking || session.leaving || document.querySelector("dialog[open]");
    if (rival() || !session.online || busy) return;
    if (secondsLeft > 1) {
      secondsLeft--;
      return draw();
    }
    asking = true;
    try {
      await raceAtOwnLevel();
    } catch (error) {
      // If the bot's deal is still being solved, the next tick asks again.
      if (hasCode(error, "unavailable")) return;
      toast(explain(error));
      keepWaiting();
    } finally {
      asking = false;
    }
  }, 1000);

  const countdown = () => [
    // Translators: a countdown of seconds stands under this.
    h("p", "muted", t("If nobody comes, you race a bot or a recording at your level, unrated, in")),
    // Translators: "s" is short for seconds.
    h("strong", "seconds", t("{seconds} s", { seconds: Number(secondsLeft) })),
    button(t("Wait for a live opponent"), keepWaiting),
  ];
  const choices = () => [
    h("p", "muted", t("Nobody else is waiting just now.")),
    button(t("Practise while you wait"), practise, "primary"),
    button(t("Race at your level"), raceAtOwnLevel),
    noRecordings
      ? h(
          "p",
          { class: "warning", role: "status" },
          t("There is no recording for you to race yet."),
        )
      : button(t("Race a player’s recording"), raceRecording),
    h("p", "muted small", t("These two are unrated, and end your wait.")),
  ];
  const draw = () => {
    const other = rival();
    if (lineTrouble(session)) update(status, lineTrouble(session));
    else if (session.race.shuffling) update(status, t("You have an opponent. Shuffling…"));
    else if (other)
      update(status, rich("Waiting for {name} to sit down.", { name: nameOf(other) }));
    else update(status, terms);
    update(offer, !other && !session.leaving && (secondsLeft === null ? choices() : countdown()));
  };
  const cancel = button(t("Cancel"), () => leaveFor("/"), "plain");
  showWaiting(
    t("Finding an opponent…"),
    status,
    offer,
    h("div", "minor-actions", howToPlay(game), cancel),
    attentionOffer(),
  );
  return draw;
}
