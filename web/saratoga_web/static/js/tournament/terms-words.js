// What a tournament's settings mean, for its host and for its players.

import { clockTime, duration, percent } from "../lib/format.js";
import { t } from "../lib/words.js";
import { DIFFICULTIES } from "../ui/difficulty.js";

export const HANDICAPS =
  t(`A handicap is the part of your time that counts. At 50%, a win in 6 minutes
  counts as 3. It compares your better times in the club’s recent rounds with the fastest player’s.
  Newcomers start at 100%.`);
export const TEAM_SCORING = t(`In each round, a team scores the average of its players’ points, so a
  small team can beat a large one.`);

/** @param {number} handicap */
export const ownHandicap = (handicap) =>
  handicap === 100
    ? t("Your handicap is 100%, so all of your time counts.")
    : t("Your handicap is {percent}, so a win in 10:00 counts as {time}.", {
        percent: percent(handicap),
        time: clockTime(handicap * 6000),
      });

/** @param {Pick<Terms, "time_limit_s" | "grace_s">} terms
 * @param {"any" | "this" | "later"} [which] rounds it is said of */
function lengthOf({ time_limit_s, grace_s }, which = "any") {
  const [limit, grace] = [duration(time_limit_s), duration(grace_s ?? 0)];
  const sentences = grace_s
    ? {
        // Translators: {limit} and {grace} are such as "5 minutes". It ends at the earlier.
        any: t("A round lasts {limit}, or {grace} after the first win.", { limit, grace }),
        this: t("This round lasts {limit}, or {grace} after the first win.", { limit, grace }),
        later: t("Later ones last {limit}, or {grace} after the first win.", { limit, grace }),
      }
    : {
        any: t("A round lasts {limit}.", { limit }),
        this: t("This round lasts {limit}.", { limit }),
        later: t("Later ones last {limit}.", { limit }),
      };
  return sentences[which];
}

const DEALS = {
  easy: t("The deals are easy."),
  medium: t("The deals are of medium difficulty."),
  hard: t("The deals are hard."),
};

/** @param {Tournament} tournament @param {Pick<Terms, "difficulty">} current round */
function dealsOf({ difficulty, next_game }, { difficulty: present }) {
  if (present === difficulty || !next_game) return present ? [DEALS[present]] : [];
  const [now, later] = [DIFFICULTIES[present ?? "any"], DIFFICULTIES[difficulty ?? "any"]];
  return [t("This round’s difficulty: {now}. From the next round: {later}.", { now, later })];
}

/** For the host's form. @param {Terms} terms */
export function termsInWords(terms) {
  const { format, rounds, hints, handicaps, teams, team_choice, scores_only } = terms;
  const count = t("{rounds, plural, =1 {There is one round.} other {There are # rounds.}}", {
    rounds,
  });
  const sentences = [
    format === "knockout" ? t("The lower half goes out after each round.") : count,
    lengthOf(terms),
    format === "relaxed" && t("Everyone who clears the board scores the same."),
    format !== "relaxed" &&
      (handicaps
        ? t("Only part of a slower member’s time counts, going by their past rounds.")
        : t("Faster wins score more.")),
    terms.difficulty && DEALS[terms.difficulty],
    hints ? t("Hints are allowed.") : t("No hints."),
    teams &&
      (team_choice
        ? t("Players choose their team.")
        : t("Players are shared out among the teams.")),
    scores_only && t("The big screen shows nobody’s cards during a round."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** A round that is being played keeps the terms that it was dealt under.
 * @param {Tournament} tournament */
export function rulesInWords(tournament) {
  const { format, latest_round: round, next_game, handicaps, teams } = tournament;
  const current = round && !round.over ? round : tournament;
  const differs =
    current.time_limit_s !== tournament.time_limit_s || current.grace_s !== tournament.grace_s;
  const hints = current.hints ? t("Hints are allowed, and cost nothing.") : t("No hints.");
  const scoring = t("You score a point for each player you beat, and one for clearing the board.");
  const byFormat = {
    points: [scoring, t("The most points win. Ties go to more rounds won, then to less time.")],
    knockout: [
      scoring,
      t("After each round the lower half is out, with anyone who made no move, until one is left."),
    ],
    relaxed: [
      t(
        "Take your time: everyone who clears the board scores the same. The others are placed by how many cards they have cleared.",
      ),
      scoring,
      t("The most points win. Players with equal points share their place."),
    ],
  };
  return [
    `${t("Everyone gets the same cards at the same moment. Each deal can be won.")} ${hints}`,
    ...dealsOf(tournament, current),
    differs
      ? `${lengthOf(current, "this")}${next_game ? ` ${lengthOf(tournament, "later")}` : ""}`
      : lengthOf(tournament),
    ...(handicaps ? [t("Wins are placed by their time after the handicap.")] : []),
    ...byFormat[format],
    ...(teams ? [t("Your points count for your team too.")] : []),
  ];
}
