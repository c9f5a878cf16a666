// How each kind of notice is put into words, and where it leads.
import { rich, t } from "../lib/words.js";
import { GAMES } from "../rules/games.js";
import { localTime } from "../tournament/words.js";
import { nameOf, namesAreGenerated, verbatim } from "../ui/names.js";

/**
 * @param {Notice} notice
 * @returns {{icon: import("../art/icons.js").IconName, text: Child, detail?: Child, href?: string,
 *   action?: string}}
 */
export function wordsOf(notice) {
  const { kind, race, starts_at, until } = notice;
  // This page may be on a classroom's wall.
  const name = namesAreGenerated()
    ? // Translators: stands for a player's name where names are hidden.
      t("Someone")
    : nameOf({ name: notice.name ?? "", tag: notice.tag ?? "" });
  const game = GAMES[notice.game ?? ""]?.title ?? t("Solitaire");
  const href = race ? `/r/${race}` : undefined;
  /** @param {Child[]} text */
  const challenge = (...text) => /** @type {const} */ ({ icon: "cards", text, detail: game, href });
  const open = {
    detail: [game, until && [" · ", t("Open until {time}", { time: localTime(until) })]],
    action: t("Play"),
  };
  const tournament = verbatim(notice.tournament_name ?? "");
  /** @param {Child} text */
  const event = (text) => ({
    icon: /** @type {const} */ ("trophy"),
    text,
    detail: verbatim(notice.club_name ?? ""),
    href: `/t/${notice.tournament}`,
  });
  const time = starts_at && localTime(starts_at);
  /** @param {string} text */
  const ruling = (text, to = href) => /** @type {const} */ ({ icon: "flag", text, href: to });
  switch (kind) {
    case "challenge":
      return { ...challenge(rich("{name} challenges you", { name })), ...open };
    case "challenge_turn":
      return {
        ...challenge(rich("{name} has played your challenge. Your turn", { name })),
        ...open,
      };
    case "challenge_result":
      return challenge(outcomeWords(notice.outcome, name));
    case "challenge_declined":
      return challenge(rich("{name} declined your challenge", { name }));
    case "challenge_expired":
      return challenge(rich("{name} did not answer your challenge", { name }));
    case "event_announced":
      return event(
        time
          ? rich("{tournament} is announced for {time}", { tournament, time })
          : rich("{tournament} is announced for a time yet to be set", { tournament }),
      );
    case "event_moved":
      return event(
        time
          ? rich("{tournament} has moved to {time}", { tournament, time })
          : rich("{tournament} has moved to a time yet to be set", { tournament }),
      );
    case "event_cancelled":
      return event(rich("{tournament} is called off", { tournament }));
    case "join_request":
      return {
        icon: "bell",
        text: t("Someone is asking to join"),
        detail: verbatim(notice.club_name ?? ""),
        href: `/c/${notice.club}/members`,
        // Translators: a button that leads to a request to join a club.
        action: t("Answer"),
      };
    case "reinstated":
      return ruling(t("A moderator has reviewed your {game} result, and it counts", { game }));
    case "struck":
      return ruling(t("A moderator has struck your {game} result, so it does not count", { game }));
    case "renamed":
      return ruling(t("A moderator has changed your name"), "/me");
    case "unbanned":
      return ruling(t("A moderator has lifted the ban on your account"), "/me");
    default:
      return { icon: "bell", text: t("Reload the page to read this notice") };
  }
}

/** @param {Notice["outcome"]} outcome @param {Child} name */
function outcomeWords(outcome, name) {
  if (outcome === "won") return rich("You beat {name}", { name });
  if (outcome === "lost") return rich("You lost to {name}", { name });
  if (outcome === "drawn") return rich("You drew with {name}", { name });
  return rich("You raced {name}", { name });
}
