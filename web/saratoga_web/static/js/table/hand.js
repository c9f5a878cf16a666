import { t } from "../lib/words.js";
import { cardName } from "../rules/cards.js";
import { whyStuck } from "../rules/moves.js";
import { isColumn } from "../rules/piles.js";
import { announce } from "../ui/notices.js";

/** `exact` once the player has said how many cards are meant.
 * @typedef {Grip & {exact?: boolean}} Held */

/** The cards that a key or a tap has picked up, until another says where they go. */
export class Hand {
  /** @type {Held | null} */
  held = null;
  #hasPlaced = false;
  #view;
  #controller;

  /**
   * @param {import("./board-view.js").BoardView} view
   * @param {import("./controller.js").Controller} controller
   */
  constructor(view, controller) {
    this.#view = view;
    this.#controller = controller;
  }

  /** @param {Held | undefined} grip */
  hold(grip) {
    this.putBack();
    if (!grip) return announce(t("Nothing to pick up here."));
    this.held = grip;
    const cards = this.#view.position.piles[grip.pile].slice(grip.index);
    this.#view.mark("held", cards);
    const [card, more] = [cardName(cards[0].code), cards.length - 1];
    announce(
      // Translators: {card} is in the nominative, so "In hand: {card}" will do.
      t("Holding {card}{more, plural, =0 {} one { and # more} other { and # more}}.", {
        card,
        more,
      }),
    );
  }

  putBack() {
    if (this.held) this.#view.mark("held", []);
    this.held = null;
  }

  /** The player has changed their mind. */
  letGo() {
    // Translators: the cards that were picked up have been put back.
    if (this.held || this.#controller.chosen) announce(t("Put back."));
    if (this.held && !this.#hasPlaced) this.#controller.say("");
    this.putBack();
    this.#controller.choose(null);
  }

  /** What would go to a pile. A space gets everything in hand, and another pile the part that fits.
   * @param {Held} held @param {string} target */
  partFor(held, target) {
    const isSpace = isColumn(target) && !this.#view.position.piles[target].length;
    const grips = held.exact || isSpace ? [held] : this.#controller.gripsOn(held.pile);
    const fitting = grips.find(
      (grip) => grip.index >= held.index && this.#controller.pickUp(grip).destinations.has(target),
    );
    return fitting ?? (isColumn(target) ? held : grips[grips.length - 1]);
  }

  /** Puts what is in hand on the pile, or else picks up the card. A refusal leaves it in hand.
   * @param {Grip} touched */
  tap(touched) {
    const { held } = this;
    const { position } = this.#view;
    if (held && this.#isPlaceFor(held, touched.pile)) {
      if (this.#controller.drop(this.partFor(held, touched.pile), touched.pile)) {
        this.#hasPlaced = true;
      }
    } else if (touched.index >= 0) {
      const { grip } = this.#controller.pickUp(touched);
      const reason = whyStuck(position, grip);
      if (reason) return void this.#controller.refuse(reason, [grip]);
      this.hold(grip);
      this.#controller.say(this.#hasPlaced ? "" : t("Now tap where it should go."));
    }
  }

  /** @param {Grip} held @param {string} pile */
  #isPlaceFor(held, pile) {
    const { position } = this.#view;
    const { rules } = position;
    if (rules.gesture !== "take") return rules.kinds[pile].takesCards;
    return rules.stepOf(position, rules.moveTo(position, held, pile)).target === pile;
  }
}
