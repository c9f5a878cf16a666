// Tells a player that the game is stuck, and offers ways to go back.

import { h } from "../lib/dom.js";
import { policyOf } from "../lib/race-kinds.js";
import { t } from "../lib/words.js";
import { awaitsCard, hasStock, sinceLastCardMove } from "../rules/dead-ends.js";
import { actions, button } from "../ui/controls.js";
import { holdOffTaps } from "../ui/stray-taps.js";
import { dealAgain, giveUp, restart, undosToStart } from "./table-menu.js";

export class DeadEnds {
  /** @type {Position | null} */
  #examined = null;
  /** The hint's dead ends from which the player has gone back to the start. @type {Set<string>} */
  #escaped = new Set();
  #session;
  #area;
  #undo;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../table/play-area.js").PlayArea} area
   * @param {{some: (count: number) => void, toStart: () => void}} undo
   */
  constructor(session, area, undo) {
    this.#session = session;
    this.#area = area;
    this.#undo = undo;
  }

  /** Looks once at each position. */
  examine() {
    const { position } = this.#session.seat;
    if (position === this.#examined || awaitsCard(position)) return;
    this.#examined = position;
    const impasse = position.rules.impasse(position);
    if (impasse?.final) this.show(impasse.reason);
    else if (impasse) this.#area.say(impasse.reason, { lasting: true });
  }

  /** @param {string} reason */
  show(reason) {
    const ways = actions(this.#ways());
    this.#area.say([h("p", "", t("Dead end."), " ", reason), ways], { lasting: true });
    // Unless the same buttons were on show already, and have been kept.
    if (ways.isConnected) holdOffTaps(ways);
  }

  #ways() {
    const session = this.#session;
    const { race, me } = session;
    const back = me?.assisted ? this.#withHints() : this.#unaided();
    if (back.some(Boolean) && race.verdict !== "lost") return back;
    const out = policyOf(race).offersNewDeal
      ? button(t("Another deal"), () => dealAgain(session), "small")
      : button(t("Resign"), () => giveUp(session), "small");
    return [back, out];
  }

  #unaided() {
    const session = this.#session;
    const { position } = session.seat;
    const turned = sinceLastCardMove(position);
    const first = turned[turned.length - 1];
    if (!first.canUndo) return [];
    // Taking back only a turn leads straight here, and a page just opened cannot tell what it was.
    const canStepBack = first.previous !== null || !hasStock(position);
    const goesFurther = first.previous?.canUndo ?? true;
    return [
      canStepBack && button(t("Undo"), () => this.#undo.some(turned.length), "small"),
      goesFurther && undosToStart(session) > 0 && this.#toStart(),
      policyOf(session.race).restartable && this.#restart(),
    ];
  }

  /** After an undo the hint gives the same move again, and in a fresh game all the same moves.
   * Going back within this game lets it use the cards that have been seen since. */
  #withHints() {
    const session = this.#session;
    const { position } = session.seat;
    const place = tableInWords(position);
    if (this.#escaped.has(place) || !sinceLastCardMove(position).at(-1)?.canUndo) return [];
    if (undosToStart(session) > 0) return [this.#toStart(() => this.#escaped.add(place))];
    return [policyOf(session.race).restartable && this.#restart()];
  }

  /** @param {() => unknown} [note] */
  #toStart(note) {
    const go = () => {
      note?.();
      this.#undo.toStart();
    };
    return button(t("Undo to the start"), go, "small");
  }

  #restart() {
    return button(t("Restart"), () => restart(this.#session), "small");
  }
}

/** The same for two positions that differ only by turns of the stock. @param {Position} position */
function tableInWords({ piles: { stock, waste, ...others } }) {
  return Object.values(others)
    .map((cards) => `${cards.length}${cards.at(-1)?.code}`)
    .join();
}
