// What is known of a player, a race, a tournament or a club, with what can be done about each.

import { h } from "../lib/dom.js";
import { resultTime } from "../lib/format.js";
import { GAMES } from "../rules/games.js";
import { actions, link, linkButton } from "../ui/controls.js";
import { badge, nameOf, verbatim } from "../ui/names.js";
import { tallyWords } from "../ui/tally-words.js";
import { groupActs, playerActs, rulings } from "./acts.js";

/** The console is in English only. @param {number} count @param {string} noun */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @typedef {import("./acts.js").Then} Then */

/** @param {number} instant */
export const when = (instant) =>
  new Date(instant).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** Leads to the console's page about them. @param {{id: string, name: string, tag?: string}} who */
export const fileLink = ({ id, name, tag = "" }) =>
  h("a", { class: "profile-link", href: `/admin?id=${id}` }, nameOf({ name, tag }));

/** @param {string} summary @param {Child} content */
const folded = (summary, content) => h("details", "", h("summary", "", summary), content);

/** The first few, and the rest behind a tap.
 * @param {Child[]} all @param {number} few @param {string} noun */
export function firstFew(all, few, noun) {
  const rest = all.slice(few);
  const more =
    rest.length > 0 && folded(plural(rest.length, `more ${noun}`), h("div", "stack", rest));
  return [all.slice(0, few), more];
}

/** @param {Child[]} children */
export const part = (...children) => h("div", "console-part", children);

/** @param {Child[]} children */
export const aside = (...children) => h("p", "muted small", children);

/** @param {Evidence} evidence @param {Then} then */
export function evidenceParts({ player, races, tournament, club, yours }, then) {
  const subject = !player && !races.length && (tournament ?? club);
  return [
    player && playerPart(player, then),
    firstFew(
      races.map((race) => racePart(race, player, !yours, then)),
      1,
      "ranked game",
    ),
    [tournament, club].map((group) => group && groupPart(group, group === subject, then)),
  ];
}

/** @param {PlayerFile} player @param {Then} then */
function playerPart(player, then) {
  const { races, since, related, related_total: total } = player;
  const traits = {
    banned: player.banned,
    moderator: player.moderator,
    "name locked": player.name_locked,
    [player.established ? "established" : "new account"]: true,
  };
  const others = related.map((other) =>
    h(
      "li",
      "",
      h("span", "grow", fileLink(other), other.banned && badge("banned", "gold")),
      `same ${other.shares}`,
    ),
  );
  const onDevice = related.some(({ shares }) => shares === "device");
  const shown = total > related.length ? `, the first ${related.length} below` : "";
  return part(
    h(
      "h2",
      "",
      fileLink(player),
      Object.keys(traits).map((trait) => traits[trait] && badge(trait)),
    ),
    aside(since ? `${plural(races, "race")} since ${when(since)}.` : "No races yet."),
    total > 0 &&
      folded(
        `${plural(total, "related account")} (${onDevice ? "device" : "network only"})${shown}`,
        h("ul", "rows", others),
      ),
    !player.moderator && actions(playerActs(player, then)),
  );
}

/** @param {RaceFile} race @param {PlayerFile | null} player @param {boolean} mayRule
 * @param {Then} then */
function racePart(race, player, mayRule, then) {
  const results = race.results.map((result) => {
    const { id, time_ms, move_count, ruling, findings } = result;
    const score =
      time_ms === null
        ? tallyWords(race).outOf(result.home, race.goal)
        : `Won in ${resultTime(time_ms)}`;
    const hasReplay = !race.expired && result.status !== "playing" && move_count > 0;
    return [
      h(
        "p",
        "",
        id !== player?.id && [fileLink(result), " "],
        `${score}, ${plural(move_count, "move")}`,
        result.assisted && badge("hints"),
        ruling && ruling !== "counts" && badge(ruling, "gold"),
      ),
      findings.map(({ text, race: earlier }) =>
        h("p", "warning small", text, earlier && [" ", link("See it", `/admin?id=${earlier}`)]),
      ),
      actions(
        hasReplay && linkButton("Replay", `/admin?replay=${race.id}&player=${id}`),
        mayRule && rulings(race, result, then),
      ),
    ];
  });
  const started = race.starts_at ? when(race.starts_at) : "Not started";
  return part(
    h("h3", "", `${GAMES[race.game].title}, ${race.kind}`),
    aside(started, race.expired && ". Its replay has expired."),
    firstFew(results, 2, "player"),
  );
}

/** @param {TournamentFile | ClubFile} group @param {boolean} isSubject @param {Then} then */
function groupPart(group, isSubject, then) {
  const isClub = "members" in group;
  if (!isSubject) return aside(`In the ${isClub ? "club" : "tournament"} `, fileLink(group));
  return part(
    h("h2", "", verbatim(group.name), badge(isClub ? "club" : "tournament")),
    aside(
      isClub
        ? plural(group.members, "member")
        : `${plural(group.players, "player")}, ${group.state}`,
      group.organisers.map((each, index) => [index ? ", " : ". Run by ", fileLink(each)]),
    ),
    actions(groupActs(group, then)),
  );
}
