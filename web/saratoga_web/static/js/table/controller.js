import { t } from "../lib/words.js";
import { cardName } from "../rules/cards.js";
import { gripsOn, widenGrip } from "../rules/choices.js";
import { whyIllegal, whyStuck } from "../rules/moves.js";
import { isFoundation } from "../rules/piles.js";
import { cardsHome, topOf } from "../rules/position.js";
import { announce } from "../ui/notices.js";
import { settings } from "../ui/settings.js";
import { playSound } from "./sound.js";

/**
 * A game that can be played: a seat in a race, or a lesson.
 * @typedef {object} Playable
 * @property {Position} position
 * @property {(move: string) => string | null} play returns why not, if it refuses
 *
 * @typedef {object} Pickup
 * @property {Grip} grip
 * @property {boolean} movable
 * @property {Map<string, string>} destinations each pile that takes the cards, and where they land
 */

/** Turns gestures into moves. The pointer and the keyboard ask it, and know no rules themselves. */
export class Controller {
  /** False before the deal and after the player's game has ended. */
  active = false;
  /** The move on show as a hint, which a tap on its cards plays. @type {string | null} */
  suggested = null;
  /** The pile whose card awaits a partner. @type {string | null} */
  chosen = null;
  /** @type {(move: string) => void} */
  onPlayed = () => {};
  #game;
  #view;

  /**
   * @param {Playable} game
   * @param {import("./board-view.js").BoardView} view
   * @param {(text: string) => void} say
   */
  constructor(game, view, say) {
    this.#game = game;
    this.#view = view;
    this.say = say;
  }

  /** Whether cards are carried to a pile. If not, `press` takes or chooses them. */
  get carries() {
    return this.#game.position.rules.gesture === "carry";
  }

  /** Whether a press on this pile plays `S`. @param {string} pile */
  turns(pile) {
    return pile === (this.#game.position.rules.turner ?? "stock");
  }

  /** @param {string} move @returns {boolean} whether it was played */
  play(move) {
    if (!this.active) return false;
    const before = this.#game.position;
    this.say("");
    const { grips } = before.rules.stepOf(before, move);
    this.choose(null);
    const reason = this.#game.play(move);
    if (reason) return this.refuse(reason, grips);
    const gained = cardsHome(this.#game.position) > cardsHome(before);
    playSound(grips.length ? (gained ? "home" : "place") : "turn");
    announce(before.rules.describeMove(move));
    this.onPlayed(move);
    return true;
  }

  /** What a touch on a card takes hold of. @param {Grip} touched @returns {Pickup} */
  pickUp(touched) {
    const { position } = this.#game;
    const { rules } = position;
    const grip = widenGrip(position, touched);
    const movable = !whyStuck(position, grip);
    const destinations = new Map();
    for (const pile of rules.piles.filter((each) => movable && rules.kinds[each].takesCards)) {
      const move = rules.moveTo(position, grip, pile);
      if (!whyIllegal(position, move)) destinations.set(pile, this.#step(move).target ?? pile);
    }
    return { grip, movable, destinations };
  }

  /** Everything that can be picked up from a pile, largest first. @param {string} pile */
  gripsOn(pile) {
    return gripsOn(this.#game.position, pile);
  }

  /** @param {Grip} grip @param {string} pile */
  drop(grip, pile) {
    const { position } = this.#game;
    return this.play(position.rules.moveTo(position, grip, pile));
  }

  /** Plays the hint if it is for these cards, and otherwise their best move. @param {Grip} grip */
  tap(grip) {
    const { position } = this.#game;
    const move = this.#suggestionFor(grip) ?? this.#best(grip);
    return move ? this.play(move) : this.refuse(position.rules.whyNoMove(position, grip), [grip]);
  }

  /** The same for a pile, when the player has not said how many of its cards. @param {string} pile */
  tapPile(pile) {
    const { position } = this.#game;
    const grips = this.gripsOn(pile);
    const top = topOf(position, pile);
    if (top.index < 0) return false;
    const goesHome = [...this.pickUp(top).destinations.keys()].some(isFoundation);
    if (goesHome || this.#suggestionFor(top)) return this.tap(top);
    const builds = grips.find((grip) => {
      const { target } = this.#step(this.#best(grip) ?? "");
      return target && position.piles[target].length;
    });
    return this.tap(builds ?? grips.find((grip) => this.#best(grip)) ?? top);
  }

  /** Takes a pile's card if it needs no partner, pairs it with the chosen one, or else chooses it.
   * @param {string} pile */
  press(pile) {
    const { position } = this.#game;
    const { rules } = position;
    const grip = topOf(position, pile);
    if (grip.index < 0 || pile === this.chosen) return this.choose(null);
    if (rules.gesture === "take" || whyStuck(position, grip) || this.#best(grip)) {
      return void this.tap(grip);
    }
    const pair = this.chosen && rules.moveTo(position, grip, this.chosen);
    const reason = pair && whyIllegal(position, pair);
    if (pair && !reason) return void this.play(pair);
    if (reason && settings.tapToPlace) return void this.refuse(reason, [grip]);
    this.choose(pile);
    const card = cardName(position.piles[pile][grip.index].code);
    announce(t("{card} chosen. Now its partner.", { card }));
  }

  /** @param {string | null} pile */
  choose(pile) {
    if (pile === this.chosen) return;
    this.chosen = pile;
    this.#view.mark("chosen", pile ? this.#game.position.piles[pile].slice(-1) : []);
  }

  /** @param {Grip} grip */
  #best(grip) {
    const { position } = this.#game;
    return position.rules.bestMove(position, grip);
  }

  /** @param {string} move */
  #step(move) {
    const { position } = this.#game;
    return position.rules.stepOf(position, move);
  }

  /** @param {Grip} grip */
  #suggestionFor({ pile, index }) {
    const { grips } = this.#step(this.suggested ?? "");
    return grips.some((grip) => grip.pile === pile && grip.index <= index) ? this.suggested : null;
  }

  /** @param {string} reason @param {Grip[]} grips */
  refuse(reason, grips) {
    const { piles } = this.#game.position;
    this.#view.shake(grips.flatMap(({ pile, index }) => piles[pile].slice(index)));
    playSound("refuse");
    this.say(reason);
    return false;
  }
}
