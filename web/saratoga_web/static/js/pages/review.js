import { h } from "../lib/dom.js";
import { LOCALE } from "../lib/language.js";
import { policyOf } from "../lib/race-kinds.js";
import { sleep } from "../lib/timing.js";
import { t } from "../lib/words.js";
import { fetchRace, read } from "../net/api.js";
import { explain, hasCode } from "../net/http.js";
import { GamePanel } from "../review/game-panel.js";
import { splitsPanel } from "../review/splits-panel.js";
import { timePanel } from "../review/time-panel.js";
import { rulesOf } from "../rules/games.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { followNames, profileLink } from "../ui/names.js";
import { showNotFound, showNotice, showPage } from "../ui/page.js";
import { inOrder, isReplayable, raceCaption } from "../ui/race-words.js";
import { fetchRecordings } from "../watch/recording.js";

const WORKING = t("Looking for the turning point…");
const POLL_MS = 500;
const RACE_POLL_MS = 2000;
const DAY_POLL_MS = 30_000;

/** @typedef {import("../watch/recording.js").Recording} Recording */

/** @param {string} id @param {string} playerId */
export async function showReview(id, playerId) {
  const race = await fetchRace(id);
  followNames(race.generated_names, race.players);
  if (!race.players.some((player) => player.id === playerId)) return showNotFound();
  if (!isReplayable(race)) return waitForReplay(race, playerId);
  const rules = rulesOf(race.game);
  const recordings = await fetchRecordings(race, rules);
  const own = /** @type {Recording} */ (recordings.find(({ runner }) => runner.id === playerId));
  const game = new GamePanel(id, rules, own);
  /** @param {number} index */
  const showMove = (index) => {
    game.goTo(index);
    game.element.scrollIntoView();
  };
  const splits = h("div", "stack");
  showPage(
    t("Game review"),
    h(
      "header",
      "page-head",
      h("h1", "", t("Game review")),
      h("p", "", profileLink(own.runner, race.players), ` · ${rules.title} · ${raceCaption(race)}`),
    ),
    game.element,
    timePanel(own, race.opening, showMove),
    splits,
    actions(
      linkButton(t("Replay"), `/replay/${id}?player=${playerId}`),
      linkButton(t("Results"), `/r/${id}`),
    ),
  );
  fetchReview(`/api/races/${id}/review/${playerId}`, game);
  const rival = await findRival(race, rules, own, recordings);
  if (rival) splits.append(splitsPanel(rival.title, rules, [own, rival.recording]));
}

/** @param {string} path @param {GamePanel} game */
async function fetchReview(path, game) {
  game.say(WORKING, t("The solver is going through the game."));
  try {
    for (;;) {
      /** @type {Review | Working} */
      const answer = await read(path);
      if ("line" in answer) return game.showReview(answer);
      if (answer.ahead)
        game.say(
          WORKING,
          t("{count, plural, one {# other} other {# others}} in the queue before you.", {
            count: answer.ahead,
          }),
        );
      await sleep(POLL_MS);
    }
  } catch (error) {
    const again = button(t("Ask again"), () => void fetchReview(path, game), "plain");
    game.say(t("The solver’s verdict did not come"), [explain(error), " ", again]);
  }
}

/**
 * Whoever did best on these cards, apart from the player: in the race, or on the day.
 * @param {Race} race @param {Rules} rules @param {Recording} own @param {Recording[]} recordings
 */
async function findRival(race, rules, own, recordings) {
  const best = inOrder(race.players).find(({ id }) => id !== own.runner.id);
  const recording = recordings.find(({ runner }) => runner === best);
  if (recording) {
    const title =
      best?.place === 1 && !race.draw ? t("Against the winner") : t("Against the closest rival");
    return { title, recording };
  }
  if (!race.day || race.club || race.rehearsal) return null;
  try {
    /** @type {Leaderboard} */
    const { entries } = await read(`/api/leaderboard/${race.game}/${race.day}?limit=2`);
    const leader = entries.find((entry) => entry.race !== race.id);
    if (!leader) return null;
    const [theirs] = await fetchRecordings(await fetchRace(leader.race), rules);
    const title = leader.rank === 1 ? t("Against the day’s winner") : t("Against the runner-up");
    return { title, recording: theirs };
  } catch (error) {
    // The review is still shown if the splits cannot be fetched.
    if (hasCode(error, "no_such_race", "offline", "unavailable", "rate_limited")) return null;
    throw error;
  }
}

/** @param {Race} race @param {string} playerId @returns {Promise<void>} */
async function waitForReplay(race, playerId) {
  const opens = race.closes_at && new Date(race.closes_at);
  const when = opens
    ? t("Others can still play these cards, so it opens when the day closes: {time}, your time.", {
        time: localTime(opens),
      })
    : policyOf(race).event(race)
      ? t("It opens here as soon as the round is over.")
      : t("It opens here as soon as the race is over.");
  showNotice(
    t("The review is not open yet"),
    h("p", "", when),
    actions(linkButton(t("Back to the race"), `/r/${race.id}`, "primary")),
  );
  for (let latest = race; !isReplayable(latest); ) {
    await sleep(opens ? DAY_POLL_MS : RACE_POLL_MS);
    if (!document.hidden) latest = await fetchRace(race.id).catch(() => race);
  }
  return showReview(race.id, playerId);
}

/** @param {Date} date */
function localTime(date) {
  return date.toLocaleString(LOCALE, { weekday: "long", hour: "2-digit", minute: "2-digit" });
}
