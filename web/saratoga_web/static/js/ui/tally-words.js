// The count that places an unfinished game, in words. Cards go home, or are cleared from the table.
import { t } from "../lib/words.js";
import { rulesOf } from "../rules/games.js";

/**
 * @typedef {object} TallyWords
 * @property {string} heading of a table's column
 * @property {(count: number) => string} caption under the figure
 * @property {(count: number) => string} cards a fact, to stand alone or after a colon
 * @property {(count: number, goal: number) => string} outOf
 * @property {(count: number, goal: number) => string} brief
 * @property {(count: number) => string} target
 * @property {string} botWentOn
 * @property {string} rivalResigned
 * @property {string} rivalEnded
 * @property {string} nobodyWon
 */

/** @type {Record<Rules["homeWord"], TallyWords>} */
const WORDS = {
  home: {
    // Translators: a card is "home" once it is on a foundation. This heads a narrow column.
    heading: t("Cards home"),
    // Translators: the caption under a large figure.
    caption: (count) => t("{count, plural, one {card home} other {cards home}}", { count }),
    cards: (count) => t("{count, plural, one {# card home} other {# cards home}}", { count }),
    outOf: (count, goal) =>
      t("{count} of {goal, plural, one {# card} other {# cards}} home", { count, goal }),
    // Translators: cards on the foundations, as in "12/52 home". Keep it very short.
    brief: (count, goal) => t("{count}/{goal} home", { count, goal }),
    // Translators: count is a number of cards.
    target: (count) => t("Get {count} home to win.", { count }),
    botWentOn: t("The bot played on after you stopped, and got more cards home."),
    rivalResigned: t("Your opponent resigned with fewer cards home."),
    rivalEnded: t("Your opponent ended with fewer cards home."),
    nobodyWon: t("Nobody cleared the table, so places go by cards home."),
  },
  cleared: {
    // Translators: cards taken off the table in TriPeaks or Pyramid. This heads a narrow column.
    heading: t("Cards cleared"),
    // Translators: the caption under a large figure.
    caption: (count) => t("{count, plural, one {card cleared} other {cards cleared}}", { count }),
    cards: (count) => t("{count, plural, one {# card cleared} other {# cards cleared}}", { count }),
    outOf: (count, goal) =>
      t("{count} of {goal, plural, one {# card} other {# cards}} cleared", { count, goal }),
    // Translators: cards taken off the table, as in "12/28 cleared". Keep it very short.
    brief: (count, goal) => t("{count}/{goal} cleared", { count, goal }),
    // Translators: count is a number of cards.
    target: (count) => t("Clear {count} to win.", { count }),
    botWentOn: t("The bot played on after you stopped, and cleared more cards."),
    rivalResigned: t("Your opponent resigned with fewer cards cleared."),
    rivalEnded: t("Your opponent ended with fewer cards cleared."),
    nobodyWon: t("Nobody finished, so places go by cards cleared."),
  },
};

/** @param {{game: string}} about a race, a table, or anything else that names its game */
export const tallyWords = ({ game }) => WORDS[rulesOf(game).homeWord];
