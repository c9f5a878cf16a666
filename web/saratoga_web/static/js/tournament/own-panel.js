// Where the visitor stands, what happens next, and how to take part.

import { askName } from "../club/ask-name.js";
import { h } from "../lib/dom.js";
import { ordinal } from "../lib/format.js";
import { rich, t } from "../lib/words.js";
import { GAMES } from "../rules/games.js";
import { actions, button, linkButton, stat } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog } from "../ui/dialog.js";
import { namesAreGenerated } from "../ui/names.js";
import { ofLosing } from "./consequences.js";
import { isPlaying } from "./feed.js";
import { ask } from "./organiser.js";
import { ownReview } from "./own-review.js";
import { movement, podium, STEPS } from "./standings.js";
import { addedTimeNote, lacksPlayers, outageNote, takesEntries, upNext } from "./status.js";
import { teamChoices, teamMark, winningTeams } from "./teams.js";
import { ownHandicap } from "./terms-words.js";
import { localTime } from "./words.js";

/**
 * @param {import("./feed.js").Feed} feed @param {Tournament} tournament
 * @param {import("./heat-seat.js").HeatSeat} seat
 * @param {{playingAs: Node, attention: Node}} kept parts that draw themselves
 */
export function ownPanel(feed, tournament, seat, { playingAs, attention }) {
  const { state, champions, next_round_at: at, next_game: game } = tournament;
  const [caption, time] = feed.offline ? [t("Reconnecting…")] : upNext(tournament, feed.now());
  const between = state === "running" && !isPlaying(tournament) && !lacksPlayers(tournament);
  const notes = [outageNote(tournament), addedTimeNote(tournament)];
  const awaitsCards = game && feed.you?.attendance === "present" && !feed.you.out;
  const onSteps = champions.length > 0 && champions.length <= STEPS;
  // A name that a club has given comes only with the player's row.
  const knowsName = feed.you || !tournament.club || namesAreGenerated();
  const neverBegan = state === "over" && !tournament.round;
  return [
    teamVictory(tournament),
    tournament.teams && onSteps && h("h3", "", t("The best players")),
    champions.length
      ? podium(tournament)
      : h(
          "p",
          "up-next",
          h("span", time ? "" : "alone", caption),
          time && h("strong", { role: "timer" }, time),
          state === "waiting" && at && h("span", "muted", localTime(at)),
          between && game && h("span", "muted", t("Next: {game}", { game: GAMES[game].title })),
        ),
    notes.map((note) => note && h("p", { role: "status" }, note)),
    feed.you?.team &&
      h("p", "own-team", rich("Your team: {team}", { team: teamMark(tournament, feed.you.team) })),
    state !== "over" && feed.you?.handicap && h("p", "", ownHandicap(feed.you.handicap)),
    feed.you && feed.you.rounds.length > 0 && place(feed.you, tournament),
    feed.you && ownReview(tournament, feed.you),
    state !== "over" && part(feed, tournament, seat),
    awaitsCards && attention,
    state === "waiting" && knowsName && playingAs,
    neverBegan && actions(linkButton(t("Find another game"), "/", "gold")),
  ];
}

/** @param {Tournament} tournament */
function teamVictory(tournament) {
  const marks = winningTeams(tournament).map(({ team }) => teamMark(tournament, team));
  const title = marks.length > 1 ? t("These teams share first place") : t("The winning team");
  return (
    marks.length > 0 &&
    h(
      "div",
      { class: "team-victory", role: "group", "aria-label": title },
      h("h2", "", title),
      h("p", "team-marks", marks),
    )
  );
}

/** @param {OwnRow} you @param {Tournament} tournament */
function place(you, { total, standings }) {
  const gained = you.rounds.at(-1);
  const shared = standings.some(({ rank, player }) => rank === you.rank && player !== you.player);

  return h(
    "div",
    { class: "stats", role: "group", "aria-label": t("Your standing") },
    stat(
      [ordinal(you.rank), " ", movement(you)],
      // Translators: under a place, such as "3rd". {total} is how many play.
      shared ? t("shared, of {total}", { total }) : t("your place, of {total}", { total }),
    ),
    // Translators: under the figure.
    stat(you.points, t("{count, plural, one {point} other {points}}", { count: you.points })),
    typeof gained === "number" && stat(`+${gained}`, t("last round")),
  );
}

/** @param {import("./feed.js").Feed} feed @param {Tournament} tournament
 * @param {import("./heat-seat.js").HeatSeat} seat */
function part({ you, removed }, tournament, seat) {
  const { state, format, next_game: game } = tournament;
  const say = (/** @type {string} */ text) => h("p", { role: "status" }, text);
  /** @param {string} [team] */
  const enter = async (team) => {
    if (!you && !(await askName(tournament))) return;
    await ask(tournament, "join", team ? { team } : undefined);
    closeDialogs();
  };
  const join = (/** @type {string} */ label) => actions(button(label, () => enter(), "gold"));
  const chooses = tournament.teams && tournament.team_choice;
  if (removed) return say(t("An organiser removed you from this tournament. You can still watch."));
  if (!you) {
    if (!takesEntries(tournament)) return say(t("It is too late to join, but you can watch."));
    const waiting = state === "waiting";
    if (!chooses) return join(waiting ? t("Join") : t("Join from the next round"));
    return [
      h(
        "h2",
        "",
        waiting ? t("Choose a team to join") : t("Choose a team, and join from the next round"),
      ),
      teamChoices(tournament, null, enter),
      join(t("Join any team")),
    ];
  }
  if (you.out) return say(t("You are out. Stay and watch who wins."));
  const atTable = isPlaying(tournament) && you.race && you.attendance !== "left";
  if (seat.elsewhere && atTable) {
    const back = button(t("Play here instead"), () => seat.return(), "gold");
    return [say(t("You are playing in another tab.")), actions(back)];
  }
  if (!game) return null;
  if (you.attendance === "left") return [say(t("You have left.")), join(t("Join again"))];
  if (you.attendance === "absent") {
    return [say(t("You missed two rounds, so you are not being dealt in.")), join(t("I’m back"))];
  }
  const leave = async () => {
    const cost =
      format === "knockout" ? t("You will be out.") : t("Your points stay in the table.");
    const effect = `${cost} ${ofLosing(tournament, you)}`;
    if (state === "running" && !(await confirmed(t("Leave the tournament?"), effect, t("Leave"))))
      return;
    await ask(tournament, "leave");
  };
  const changeTeam = () =>
    openDialog(t("Change your team"), teamChoices(tournament, you.team, enter));
  return [
    say(prospect(tournament, you)),
    h(
      "div",
      "minor-actions",
      chooses && state === "waiting" && button(t("Change team"), changeTeam, "plain"),
      button(t("Leave"), leave, "plain"),
    ),
  ];
}

/** @param {Tournament} tournament @param {OwnRow} you */
function prospect(tournament, you) {
  const promise = t("Keep this page open, and your cards will appear.");
  if (isPlaying(tournament) && !you.race)
    return `${t("You’re in from the next round.")} ${promise}`;
  if (!lacksPlayers(tournament)) return `${t("You’re in.")} ${promise}`;
  if (tournament.state === "running") return t("You are the last player left.");
  return tournament.starts_at === null
    ? t("You’re in. It needs a second player to start. Send someone the invite link.")
    : t(
        "You’re in. It needs a second player by the start, or it is cancelled. Send someone the invite link.",
      );
}
