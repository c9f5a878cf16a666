// The count that places an unfinished game, in words. Cards go home, or are cleared from the table.
import { noun, plural } from "../lib/format.js";
import { rulesOf } from "../rules/games.js";

/**
 * @typedef {object} TallyWords
 * @property {string} heading of a table's column
 * @property {(count: number) => string} caption under the figure
 * @property {(count: number) => string} cards
 * @property {(count: number, goal: number) => string} outOf
 * @property {(count: number, goal: number) => string} brief
 * @property {(count: number) => string} feat what a named player did
 * @property {(count: number) => string} target
 * @property {string} botWentOn
 * @property {string} rivalResigned
 * @property {string} rivalEnded
 * @property {string} nobodyWon
 */

/** @type {Record<Rules["homeWord"], TallyWords>} */
const WORDS = {
  home: {
    heading: "Cards home",
    caption: (count) => `${noun(count, "card")} home`,
    cards: (count) => `${plural(count, "card")} home`,
    outOf: (count, goal) => `${count} of ${goal} cards home`,
    brief: (count, goal) => `${count}/${goal} home`,
    feat: (count) => `got ${plural(count, "card")} home`,
    target: (count) => `Get ${count} home to win.`,
    botWentOn: "The bot played on after you stopped, and got more cards home.",
    rivalResigned: "Your opponent resigned with fewer cards home.",
    rivalEnded: "Your opponent ended with fewer cards home.",
    nobodyWon: "Nobody cleared the table, so places go by cards home.",
  },
  cleared: {
    heading: "Cards cleared",
    caption: (count) => `${noun(count, "card")} cleared`,
    cards: (count) => `${plural(count, "card")} cleared`,
    outOf: (count, goal) => `${count} of ${goal} cards cleared`,
    brief: (count, goal) => `${count}/${goal} cleared`,
    feat: (count) => `cleared ${plural(count, "card")}`,
    target: (count) => `Clear ${count} to win.`,
    botWentOn: "The bot played on after you stopped, and cleared more cards.",
    rivalResigned: "Your opponent resigned with fewer cards cleared.",
    rivalEnded: "Your opponent ended with fewer cards cleared.",
    nobodyWon: "Nobody finished, so places go by cards cleared.",
  },
};

/** @param {{game: string}} about a race, a table, or anything else that names its game */
export const tallyWords = ({ game }) => WORDS[rulesOf(game).homeWord];
