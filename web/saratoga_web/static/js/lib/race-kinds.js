// What differs between the kinds of race. Pages ask this table, and never look at `race.kind`.

import { longDay } from "./format.js";
import { tab } from "./storage.js";
import { t } from "./words.js";

/** After this long away, a player can lose a lobby seat to the queue, or have their race ended. */
export const AWAY_S = 20;

/**
 * @typedef {object} RacePolicy
 * @property {(race: Race) => string} label
 * @property {"lobby" | "queue" | "terms" | "challenge" | "none"} waitingRoom what comes before the start
 * @property {boolean} readyAtOnce the page says `ready` without being asked to
 * @property {boolean} openSeats anyone with the link may sit down, or queue for a seat
 * @property {boolean} watchable others may watch while it runs
 * @property {boolean} delayedBoards spectators get boards late while it runs
 * @property {boolean} botBoards spectators get the bots' boards while the deal is secret
 * @property {boolean} endable the host may end it early
 * @property {boolean} endsWhenDecided the last player left wins by getting ahead
 * @property {number | null} forfeitAfterS a player who stays away this long loses
 * @property {boolean} offersNewDeal
 * @property {boolean} restartable a player may drop the game and begin the same deal again
 * @property {boolean} bestTimes a win without a hint can set a best time
 * @property {boolean} leaderboard the result goes on its day's leaderboard
 * @property {string} resignCost
 * @property {string} ifInterrupted what comes of an outage that spoils it
 * @property {string | null} rematch the label of the button, if there can be one
 * @property {(race: Race) => string | null} replacement where to go if the server deletes it
 * @property {(race: Race) => [label: string, href: string] | null} event the page that it is
 *   played on, if it is one heat of a round
 */

/** @type {RacePolicy} */
const casual = {
  label: ({ round }) => (round > 1 ? t("Round {round}, unranked", { round }) : t("Unranked race")),
  waitingRoom: "lobby",
  readyAtOnce: false,
  openSeats: true,
  watchable: true,
  delayedBoards: false,
  botBoards: true,
  endable: true,
  endsWhenDecided: false,
  forfeitAfterS: null,
  offersNewDeal: false,
  restartable: false,
  bestTimes: true,
  leaderboard: false,
  resignCost: t("Your game ends here, and you are placed by how many cards you have cleared."),
  ifInterrupted: t("The server was out of reach for a time, so this race was cut short."),
  rematch: t("Rematch"),
  replacement: () => null,
  event: () => null,
};

/** A casual race with one seat. @type {RacePolicy} */
const practice = {
  ...casual,
  label: () => t("Practice"),
  waitingRoom: "none",
  readyAtOnce: true,
  openSeats: false,
  endable: false,
  offersNewDeal: true,
  restartable: true,
  resignCost: t("Your game ends here."),
  rematch: null,
};

/** Practice that this device has dealt. @type {RacePolicy} */
const offline = { ...practice, label: () => t("Offline practice"), bestTimes: false };

/** A casual race against a recording. @type {RacePolicy} */
const ghost = { ...casual, label: () => t("Ghost race"), rematch: t("Same deal again") };

/** @type {RacePolicy} */
const match = {
  ...casual,
  label: ({ interrupted }) => (interrupted ? t("Quick match, unrated") : t("Quick match")),
  waitingRoom: "queue",
  readyAtOnce: true,
  openSeats: false,
  delayedBoards: true,
  endable: false,
  endsWhenDecided: true,
  forfeitAfterS: 60,
  ifInterrupted: t("The server was out of reach for a time, so this match is not rated."),
  rematch: t("Unrated rematch"),
  replacement: ({ game }) => `/match/${game}${tab.get("queue")?.hurry ? "?now" : ""}`,
};

/** One player against a bot or a recording that suits their level. @type {RacePolicy} */
const ladder = {
  ...casual,
  label: ({ rung }) => (rung ? t("Ladder, level {level}", { level: rung.level }) : t("Ladder")),
  waitingRoom: "none",
  readyAtOnce: true,
  openSeats: false,
  endable: false,
  resignCost: t(
    "Your game ends here. You still win if your opponent gets stuck having cleared fewer cards.",
  ),
  ifInterrupted: t(
    "The server was out of reach for a time, so this race does not move your level.",
  ),
  rematch: null,
  replacement: ({ game }) => `/ladder/${game}`,
};

/** @type {RacePolicy} */
const retry = {
  ...practice,
  label: ({ day }) => t("Unranked retry, {date}", { date: longDay(day ?? "") }),
  watchable: false,
  offersNewDeal: false,
};

/** @type {RacePolicy} */
const daily = {
  ...retry,
  label: ({ club, day }) => {
    const date = longDay(day ?? "");
    return club ? t("Club daily, {date}", { date }) : t("Daily, {date}", { date });
  },
  waitingRoom: "terms",
  readyAtOnce: false,
  restartable: false,
  leaderboard: true,
  resignCost: t("This ends your one ranked attempt. You can retry unranked."),
  replacement: (race) => dailyOf(race).todayPath,
};

/** One table of a tournament's round, which starts by the clock. @type {RacePolicy} */
const heat = {
  ...casual,
  label: ({ relaxed }) => (relaxed ? t("Relaxed round") : t("Tournament heat")),
  waitingRoom: "none",
  openSeats: false,
  delayedBoards: true,
  endable: false,
  resignCost: t("Your round ends here, and you are placed by how many cards you have cleared."),
  ifInterrupted: t("The server was out of reach for a time, so this heat does not count."),
  rematch: null,
  event: ({ tournament }) => [t("Tournament"), `/t/${tournament}`],
};

/** @type {RacePolicy} */
const arena = {
  ...heat,
  label: () => t("Arena round"),
  botBoards: false,
  event: () => [t("The arena"), "/arena"],
};

/** Two named players, who may play days apart. @type {RacePolicy} */
const challenge = {
  ...casual,
  label: () => t("Challenge"),
  waitingRoom: "challenge",
  openSeats: false,
  watchable: false,
  delayedBoards: true,
  endable: false,
  ifInterrupted: t("The server was out of reach for a time, so this challenge was cut short."),
};

const POLICIES = { match, ladder, daily, retry, heat, arena, challenge };

/** Whether the server knows nothing of it. @param {Race} race */
export const isOnDevice = (race) => "onDevice" in race;

/** @param {Race} race */
export function policyOf(race) {
  const { kind, seats, players } = race;
  if (kind !== "casual") return POLICIES[kind];
  if (seats === 1) return isOnDevice(race) ? offline : practice;
  return players.some((player) => player.ghost) ? ghost : casual;
}

/** Whose daily deal a race belongs to: everyone's, or a club's.
 * @param {{game: string, day: string | null, club?: string | null}} race */
export function dailyOf({ game, day, club }) {
  if (club) {
    return {
      name: t("Club daily"),
      todayPath: `/c/${club}/daily`,
      tableName: t("Club table"),
      tablePath: `/c/${club}?day=${day}`,
      tableRoute: `/api/clubs/${club}/leaderboard/${day}`,
    };
  }
  return {
    // Translators: the deal of the day, as a title.
    name: t("Daily"),
    todayPath: `/daily/${game}`,
    tableName: t("Leaderboard"),
    tablePath: `/leaderboard/${game}/${day}`,
    tableRoute: `/api/leaderboard/${game}/${day}`,
  };
}
