import { t } from "../lib/words.js";
import { announce } from "../ui/notices.js";
import { settings } from "../ui/settings.js";

/** @typedef {React["reaction"]} Reaction */

/** @type {Record<Reaction, string>} */
export const WORDS = {
  hello: t("Hello"),
  good_luck: t("Good luck"),
  well_played: t("Well played"),
  // Translators: said to an opponent when a game is over. A short button.
  good_game: t("Good game"),
  thanks: t("Thanks"),
};

const SHOWN_MS = 4000;
// A screen reader says one thing at a time, and the game's own words must not have to queue.
const SPOKEN_APART_MS = { playing: 20_000, otherwise: 3000 };

/** What has lately been said in one race. */
export class Reactions {
  /** By player, oldest first. @type {Map<string, {reaction: Reaction, timer: number}>} */
  showing = new Map();
  /** Whether someone has spoken since this player did, which calls for thanks. */
  answered = false;
  #hasSpoken = false;
  #announcedAt = -Infinity;
  #session;
  #onChange;

  /** @param {import("../play/session.js").Session} session @param {() => void} onChange
   * @param {AbortSignal} signal */
  constructor(session, onChange, signal) {
    this.#session = session;
    this.#onChange = () => signal.aborted || onChange();
    const followSettings = () => {
      if (settings.muteReactions) this.showing.clear();
      if (this.company.length) onChange();
    };
    addEventListener("settingschange", followSettings, { signal });
  }

  /** The other people in the race. A deleted account has no tag. */
  get company() {
    const { race, me } = this.#session;
    return race.players.filter(({ id, bot, tag }) => tag && !bot && id !== me?.id);
  }

  /** Whether anyone could hear a reaction now. */
  get audible() {
    return Boolean(this.#session.online) && this.company.some((player) => player.connected);
  }

  /** @param {Reaction} reaction */
  send(reaction) {
    const { me } = this.#session;
    const repeated = me && this.showing.get(me.id)?.reaction === reaction;
    if (!me || repeated || !this.#session.send({ type: "react", reaction })) return;
    [this.#hasSpoken, this.answered] = [true, false];
    announce(t("You said: {words}", { words: WORDS[reaction] }));
    this.#show(me.id, reaction);
  }

  /** @param {ReactionMessage} message */
  receive({ player, reaction }) {
    const { race, playing } = this.#session;
    const sender = race.players.find(({ id }) => id === player);
    // A later release may have words that this page lacks.
    if (!sender || settings.muteReactions || !Object.hasOwn(WORDS, reaction)) return;
    const known = /** @type {Reaction} */ (reaction);
    this.answered = this.#hasSpoken && known !== "thanks";
    const busy = playing || race.state === "countdown";
    if (Date.now() - this.#announcedAt >= SPOKEN_APART_MS[busy ? "playing" : "otherwise"]) {
      this.#announcedAt = Date.now();
      announce(`${sender.name}: ${WORDS[known]}`);
    }
    this.#show(player, known);
  }

  /** @param {string} player @param {Reaction} reaction */
  #show(player, reaction) {
    const hide = () => this.showing.delete(player) && this.#onChange();
    clearTimeout(this.showing.get(player)?.timer);
    this.showing.delete(player);
    this.showing.set(player, { reaction, timer: setTimeout(hide, SHOWN_MS) });
    this.#onChange();
  }
}
