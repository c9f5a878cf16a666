import { t } from "../lib/words.js";
import { dealt, reveal } from "../rules/deal.js";
import { afterMove, whyIllegal } from "../rules/moves.js";
import { adopt, confirm, undealt } from "../rules/position.js";
import { Receipts } from "./receipts.js";

const MOST_IN_FLIGHT = 100;
const RESEND_AFTER_MS = 700;
const UNANSWERED_AFTER_MS = 4000;
const BLIND_UNDO_BATCH = 16;
const SUPERSEDED = t(
  "Your last moves here were never sent, and the game has since gone on elsewhere.",
);
const LOST = t(
  "The server lost your last moves, and they cannot be sent again. Play on from here.",
);

/**
 * A move that the server has yet to acknowledge. `position` is null when only the server can
 * know it: after an undo that reaches back past the loading of this page.
 * @typedef {{seq: number, move: string, position: Position | null}} Pending
 *
 * @typedef {{seq: number, move: string, from?: string}} Unsent `from` outlines the position before it
 *
 * @typedef {object} SeatListener
 * @property {(message: object) => boolean} send
 * @property {() => void} onChange
 * @property {(reason: string) => void} onRefusal
 */

/** @param {Position} position */
const outline = ({ rules, piles }) => rules.piles.map((pile) => piles[pile].length).join();

/** A deal, made of the cards that the table is showing. @param {Position} pack @param {number} number */
function dealtFrom({ rules, piles }, number) {
  const position = dealt(rules, number);
  const spare = [...piles.stock];
  for (const [pile, cards] of Object.entries(position.piles)) {
    position.piles[pile] = cards.map((card) => Object.assign(spare.pop() ?? {}, card));
  }
  return position;
}

/** One player's game: the board that the server confirmed, plus the moves made since. */
export class Seat {
  /** Whether the server is turning moves away for the moment. */
  stalled = false;
  /** How many moves reached the server after the game had ended. */
  lateMoves = 0;
  /** @type {number | null} */
  #deal = null;
  #seq = 0;
  #confirmed;
  /** @type {Pending[]} */
  #pending = [];
  /** @type {string[]} Moves made while the position was unknown. */
  #deferred = [];
  /** @type {number[]} Moves sent behind a refused one, whose own refusals are old news. */
  #doomed = [];
  #sentUpTo = 0;
  #linked = false;
  #backingOff = false;
  #rewinding = false;
  #timer = 0;
  #receipts;
  #listener;

  /** @param {Rules} rules @param {SeatListener} listener
   * @param {string} game names the race and the player */
  constructor(rules, listener, game) {
    this.#receipts = new Receipts(game);
    this.#confirmed = undealt(rules);
    this.#listener = listener;
  }

  /** What the player sees. */
  get position() {
    return this.#pending.findLast((entry) => entry.position)?.position ?? this.#confirmed;
  }

  /** Moves made, acknowledged or not. */
  get seq() {
    return this.#seq + this.#pending.length;
  }

  get dealt() {
    return this.#confirmed.base !== "";
  }

  /** @returns {Unsent[]} */
  get unacknowledged() {
    return this.#pending.map(({ seq, move }, index) => {
      const before = index ? this.#pending[index - 1].position : this.#confirmed;
      return { seq, move, from: before ? outline(before) : undefined };
    });
  }

  /** Whether this many undos would reach back past the loading of this page.
   * @param {number} count */
  undoNeedsServer(count) {
    let { position } = this;
    for (let left = count; left > 0; left--) {
      if (!position.previous) return position.canUndo;
      position = position.previous;
    }
    return false;
  }

  /** How many undos lead to the position after `seq` moves; 0 if none do, or this tab cannot tell.
   * @param {number} seq */
  undosBackTo(seq) {
    const since = [...this.#receipts.after(seq), ...this.#pending];
    if (since[0]?.seq !== seq + 1) return 0;
    let depth = 0;
    for (const { move } of since) {
      depth += move === "U" ? -1 : 1;
      if (depth < 0) return 0;
    }
    return depth;
  }

  get #blind() {
    return this.#pending.at(-1)?.position === null;
  }

  /** @param {string} move @returns {string | null} why not, if it is illegal */
  play(move) {
    const mustWait = this.#rewinding || this.#deferred.length || (this.#blind && move !== "U");
    if (mustWait) {
      this.#deferred.push(move);
      return null;
    }
    const reason = this.#blind ? null : whyIllegal(this.position, move);
    if (reason) return reason;
    this.#append(move);
    this.#advance();
    return null;
  }

  /** With the number public there is nothing to hide, so cards turn up without asking.
   * @param {number | null} deal */
  learnDeal(deal) {
    if (deal === null || this.#deal !== null) return;
    this.#deal = deal;
    if (this.dealt) reveal(this.#confirmed, deal);
  }

  /** @param {number} count `Infinity` goes back to the deal */
  undo(count) {
    this.#rewinding = count === Infinity;
    this.#deferred = [];
    for (let made = 0; made < count && !this.#rewinding; made++) this.#append("U");
    this.#advance();
  }

  /** Takes up moves that an earlier page left unacknowledged, unless the game has since gone
   * another way on another device.
   * @param {Unsent[]} moves */
  resume(moves) {
    const rest = moves.filter(({ seq }) => seq > this.seq);
    if (!rest.length) return;
    if (this.#takeUp(rest)) this.#advance();
    else this.#listener.onRefusal(SUPERSEDED);
  }

  /** The server's own board, which overrules any prediction.
   * @param {number} seq @param {Board} board */
  acknowledge(seq, board) {
    const lost = this.#receipts.takeBack(seq);
    if (seq !== this.#seq) this.stalled = false;
    this.#doomed = this.#doomed.filter((doomed) => doomed > seq);
    if (lost.length || seq < this.#seq) this.#recover(seq, board, lost);
    else this.#settle(seq, board);
    this.#linked = true;
    this.#advance();
  }

  /** As `acknowledge`, for a game that this device keeps, where no prediction can be wrong.
   * @param {[ms: number, move: string][]} log */
  trust(log) {
    if (!this.dealt) this.#confirmed = dealtFrom(this.#confirmed, Number(this.#deal));
    for (const [, move] of log.slice(this.#seq)) {
      const next = this.#pending.shift()?.position ?? afterMove(this.#confirmed, move);
      this.#confirmed = /** @type {Position} */ (next);
    }
    this.#seq = log.length;
    this.#linked = true;
    this.#advance();
  }

  /** @param {number} seq @param {Board} board */
  #settle(seq, board) {
    const acknowledged = this.#pending.find((entry) => entry.seq === seq);
    const expected = seq === this.#seq ? this.#confirmed : acknowledged?.position;
    const later = this.#pending.filter((entry) => entry.seq > seq);
    this.#receipts.add(seq, this.unacknowledged);
    if (expected && confirm(expected, board)) {
      [this.#seq, this.#confirmed, this.#pending] = [seq, expected, later];
      return;
    }
    const playedElsewhere = expected && this.dealt && !this.#linked;
    this.#adopt(seq, board);
    if (playedElsewhere) {
      this.#receipts.forget();
      if (later.length) this.#listener.onRefusal(SUPERSEDED);
    } else for (const { move } of later) this.#append(move);
  }

  /** Resends acknowledged moves that the server has lost, as it may in a Redis failover.
   * @param {number} seq @param {Board} board @param {Unsent[]} lost */
  #recover(seq, board, lost) {
    const moves = [...lost, ...this.unacknowledged];
    this.#adopt(seq, board);
    this.#sentUpTo = seq;
    if (this.#takeUp(moves)) return;
    this.#receipts.forget();
    this.#listener.onRefusal(LOST);
  }

  /** @param {number} seq @param {Board} board */
  #adopt(seq, board) {
    [this.#seq, this.#confirmed, this.#pending] = [seq, adopt(this.position, board), []];
    if (this.#deal !== null) reveal(this.#confirmed, this.#deal);
  }

  /** @param {Unsent[]} moves @returns {boolean} false if they were made in another position */
  #takeUp(moves) {
    const [first] = moves;
    // After a move whose outcome only the server knows, there is no position to compare with.
    const elsewhere = first?.from && !this.#blind && first.from !== outline(this.position);
    const fit = first?.seq === this.seq + 1 && !elsewhere;
    if (fit) for (const { move } of moves) this.#append(move);
    return fit;
  }

  /** @param {Refusal & {seq: number}} refusal */
  refuse({ code, message, seq }) {
    const expected = this.#doomed.indexOf(seq);
    if (expected >= 0) {
      this.#doomed.splice(expected, 1);
      return;
    }
    const refused = this.#pending.find((entry) => entry.seq === seq);
    if (!refused) return;
    for (let later = seq + 1; later <= this.#sentUpTo; later++) this.#doomed.push(later);
    if (code === "unavailable" || code === "rate_limited") {
      this.stalled = code === "unavailable";
      this.#backingOff = true;
      this.#resendIn(RESEND_AFTER_MS);
    } else if (code === "out_of_sync") {
      // The board that follows says what needs sending again.
      this.#linked = false;
      this.#sentUpTo = 0;
    } else {
      if (code === "not_running") this.lateMoves += this.seq - seq + 1;
      this.#pending = this.#pending.filter((entry) => entry.seq < seq);
      this.#sentUpTo = seq - 1;
      const undidTooFar = code === "illegal_move" && refused.move === "U" && !refused.position;
      if (!undidTooFar) {
        this.#rewinding = this.stalled = false;
        this.#deferred = [];
        this.#listener.onRefusal(message);
      }
    }
    this.#advance();
  }

  /** Called when the socket drops. The next connection's first board shows what to resend. */
  unlink() {
    this.#linked = false;
    this.#sentUpTo = 0;
    this.#doomed = [];
  }

  /** Stops the resending for good. */
  close() {
    this.unlink();
    this.#receipts.close();
    clearTimeout(this.#timer);
  }

  /** @param {string} move */
  #append(move) {
    const known = !this.#blind && !whyIllegal(this.position, move);
    const position = known ? afterMove(this.position, move) : null;
    this.#pending.push({ seq: this.seq + 1, move, position });
  }

  #advance() {
    if (this.#rewinding) this.#rewind();
    while (this.#deferred.length && !this.#blind && !this.#rewinding) {
      const move = /** @type {string} */ (this.#deferred.shift());
      const reason = whyIllegal(this.position, move);
      if (reason) this.#listener.onRefusal(reason);
      else this.#append(move);
    }
    this.flush();
    this.#listener.onChange();
  }

  #rewind() {
    while (!this.#blind && this.position.previous) this.#append("U");
    if (this.#blind) return;
    this.#rewinding = this.position.canUndo;
    // How far back the deal lies is unknown, so overshoot: a spare undo is refused harmlessly.
    for (let sent = 0; this.#rewinding && sent < BLIND_UNDO_BATCH; sent++) this.#append("U");
  }

  flush() {
    if (this.#backingOff) return;
    clearTimeout(this.#timer);
    if (!this.#linked || !this.#pending.length) return;
    for (const { seq, move } of this.#pending.slice(0, MOST_IN_FLIGHT)) {
      if (seq > this.#sentUpTo && this.#listener.send({ type: "move", seq, move })) {
        this.#sentUpTo = seq;
      }
    }
    // Sending twice is harmless, so this mends whatever else may have gone astray.
    this.#resendIn(UNANSWERED_AFTER_MS);
  }

  /** @param {number} delayMs */
  #resendIn(delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (!this.#backingOff) this.#doomed = [];
      this.#backingOff = false;
      this.#sentUpTo = 0;
      this.flush();
    }, delayMs);
  }
}
