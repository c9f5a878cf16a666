import { t } from "../lib/words.js";
import { dealt } from "../rules/deal.js";
import { afterMove, whyIllegal } from "../rules/moves.js";
import { isCell, readMove } from "../rules/piles.js";

/** A step's words name its cards, but one cell is as good as another. @param {string} move */
function gist(move) {
  const target = readMove(move);
  return target && isCell(target.pile) ? `${target.code}-cell` : move;
}

/** A guided first deal: a game on this page alone, which takes only its script's moves. */
export class Lesson {
  /** How many steps are done. */
  done = 0;
  #onChange;

  /** @param {Rules} rules @param {() => void} onChange */
  constructor(rules, onChange) {
    this.steps = rules.guide.lesson.steps;
    this.position = dealt(rules, rules.guide.lesson.deal);
    this.#onChange = onChange;
  }

  /** @param {string} move @returns {string | null} why not, if it is refused */
  play(move) {
    const reason = whyIllegal(this.position, move);
    if (reason) return reason;
    if (move !== "U" && gist(move) !== gist(this.steps[this.done][0])) {
      return t("That is allowed, but play the outlined move for now.");
    }
    this.done += move === "U" ? -1 : 1;
    this.position = /** @type {Position} */ (afterMove(this.position, move));
    this.#onChange();
    return null;
  }
}
