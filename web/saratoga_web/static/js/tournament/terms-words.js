// What a tournament's settings mean, for its host and for its players.
import { clockTime, duration } from "../lib/format.js";

export const HANDICAPS = `A handicap is the part of your time that counts. At 50%, a win in 6 minutes
  counts as 3. It compares your better times in the club’s recent rounds with the fastest player’s.
  Newcomers start at 100%.`;
export const TEAM_SCORING = `In each round, a team scores the average of its players’ points, so a
  small team can beat a large one.`;

/** @param {number} percent */
export const ownHandicap = (percent) =>
  percent === 100
    ? "Your handicap is 100%, so all of your time counts."
    : `Your handicap is ${percent}%, so a win in 10:00 counts as ${clockTime(percent * 6000)}.`;

/** @param {Pick<Terms, "time_limit_s" | "grace_s">} terms */
function lengthOf({ time_limit_s: limit, grace_s: grace }) {
  return `${duration(limit)}${grace ? `, or ${duration(grace)} after the first win` : ""}`;
}

/** For the host's form. @param {Terms} terms */
export function termsInWords(terms) {
  const { format, rounds, hints, handicaps, teams, team_choice, scores_only } = terms;
  const count = rounds === 1 ? "There is one round." : `There are ${rounds} rounds.`;
  const sentences = [
    format === "knockout" ? "The lower half goes out after each round." : count,
    `A round lasts ${lengthOf(terms)}.`,
    format === "relaxed" && "Everyone who clears the board scores the same.",
    format !== "relaxed" &&
      (handicaps
        ? "Only part of a slower member’s time counts, going by their past rounds."
        : "Faster wins score more."),
    hints ? "Hints are allowed." : "No hints.",
    teams &&
      (team_choice ? "Players choose their team." : "Players are shared out among the teams."),
    scores_only && "The big screen shows nobody’s cards during a round.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** A round that is being played keeps the terms that it was dealt under.
 * @param {Tournament} tournament */
export function rulesInWords(tournament) {
  const { format, latest_round: round, next_game, handicaps, teams } = tournament;
  const current = round && !round.over ? round : tournament;
  const [usual, present] = [lengthOf(tournament), lengthOf(current)];
  const hints = current.hints ? "Hints are allowed, and cost nothing." : "No hints.";
  const scoring = "You score a point for each player you beat, and one for clearing the board.";
  const byFormat = {
    points: [scoring, "The most points win. Ties go to more rounds won, then to less time."],
    knockout: [
      scoring,
      "After each round the lower half is out, with anyone who made no move, until one is left.",
    ],
    relaxed: [
      "Take your time: everyone who clears the board scores the same. The others are placed by how many cards they have cleared.",
      scoring,
      "The most points win. Players with equal points share their place.",
    ],
  };
  return [
    `Everyone gets the same cards at the same moment. Each deal can be won. ${hints}`,
    present === usual
      ? `A round lasts ${usual}.`
      : `This round lasts ${present}.${next_game ? ` Later ones last ${usual}.` : ""}`,
    ...(handicaps ? ["Wins are placed by their time after the handicap."] : []),
    ...byFormat[format],
    ...(teams ? ["Your points count for your team too."] : []),
  ];
}
