import { dealt } from "../rules/deal.js";
import { afterMove, whyIllegal } from "../rules/moves.js";

/** A family's guided first deal: a game on this page alone, which takes only its script's moves. */
export class Lesson {
  /** How many steps are done. */
  done = 0;
  #onChange;

  /** @param {Rules} rules of the lesson's own game @param {() => void} onChange */
  constructor(rules, onChange) {
    this.steps = rules.guide.lesson.steps;
    this.position = dealt(rules, rules.guide.lesson.deal);
    this.#onChange = onChange;
  }

  /** @param {string} move @returns {string | null} why not, if it is refused */
  play(move) {
    const reason = whyIllegal(this.position, move);
    if (reason) return reason;
    if (move !== "U" && move !== this.steps[this.done]?.[0]) {
      return "That is allowed, but play the outlined move for now.";
    }
    this.done += move === "U" ? -1 : 1;
    this.position = /** @type {Position} */ (afterMove(this.position, move));
    this.#onChange();
    return null;
  }
}
