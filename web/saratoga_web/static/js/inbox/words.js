// How each kind of notice is put into words, and where it leads.
import { GAMES } from "../rules/games.js";
import { localTime } from "../tournament/words.js";
import { nameOf, namesAreGenerated, verbatim } from "../ui/names.js";

/** @type {Record<string, string>} */
const OUTCOMES = { won: "You beat ", lost: "You lost to ", drawn: "You drew with " };

/**
 * @param {Notice} notice
 * @returns {{icon: import("../art/icons.js").IconName, text: Child, detail?: Child, href?: string,
 *   action?: string}}
 */
export function wordsOf(notice) {
  const { kind, race, starts_at, until } = notice;
  // This page may be on a classroom's wall.
  const who = namesAreGenerated()
    ? "Someone"
    : nameOf({ name: notice.name ?? "", tag: notice.tag ?? "" });
  const game = GAMES[notice.game ?? ""]?.title ?? "solitaire";
  const href = race ? `/r/${race}` : undefined;
  /** @param {Child[]} text */
  const challenge = (...text) => /** @type {const} */ ({ icon: "cards", text, detail: game, href });
  const open = { detail: [game, until && ` · Open until ${localTime(until)}`], action: "Play" };
  /** @param {string} what */
  const event = (what) => ({
    icon: /** @type {const} */ ("trophy"),
    text: [verbatim(notice.tournament_name ?? ""), what],
    detail: verbatim(notice.club_name ?? ""),
    href: `/t/${notice.tournament}`,
  });
  const time = starts_at ? localTime(starts_at) : "a time yet to be set";
  /** @param {string} text */
  const ruling = (text, to = href) => /** @type {const} */ ({ icon: "flag", text, href: to });
  switch (kind) {
    case "challenge":
      return { ...challenge(who, " challenges you"), ...open };
    case "challenge_turn":
      return { ...challenge(who, " has played your challenge. Your turn"), ...open };
    case "challenge_result":
      return challenge(OUTCOMES[notice.outcome ?? ""] ?? "You raced ", who);
    case "challenge_declined":
      return challenge(who, " declined your challenge");
    case "challenge_expired":
      return challenge(who, " did not answer your challenge");
    case "event_announced":
      return event(` is announced for ${time}`);
    case "event_moved":
      return event(` has moved to ${time}`);
    case "event_cancelled":
      return event(" is called off");
    case "join_request":
      return {
        icon: "bell",
        text: "Someone is asking to join",
        detail: verbatim(notice.club_name ?? ""),
        href: `/c/${notice.club}/members`,
        action: "Answer",
      };
    case "reinstated":
      return ruling(`A moderator has reviewed your ${game} result, and it counts`);
    case "struck":
      return ruling(`A moderator has struck your ${game} result, so it does not count`);
    case "renamed":
      return ruling("A moderator has changed your name", "/me");
    case "unbanned":
      return ruling("A moderator has lifted the ban on your account", "/me");
    default:
      return { icon: "bell", text: "Reload the page to read this notice" };
  }
}
