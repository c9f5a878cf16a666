// A challenge's page before one's own game: race now, play first, or answer.

import { h, update } from "../lib/dom.js";
import { tab } from "../lib/storage.js";
import { rich, t } from "../lib/words.js";
import { ApiError } from "../net/http.js";
import { lineTrouble } from "../play/race-notes.js";
import { reactionBar } from "../reactions/bar.js";
import { GAMES } from "../rules/games.js";
import { avatar } from "../ui/avatar.js";
import { actions, button } from "../ui/controls.js";
import { nameOf } from "../ui/names.js";
import { homeButton, showPage } from "../ui/page.js";
import { raceTerms, score } from "../ui/race-words.js";
import { howToPlay } from "../ui/rules-dialog.js";
import { personMenu } from "./button.js";
import { callOff, callOffLabel } from "./call-off.js";
import { deadline, feat, neverPlayed, opponentIn, whyUnanswered } from "./words.js";

/** @typedef {import("../play/session.js").Session} Session */

// The other may take their time, and must not start a race against an empty chair.
const READY_FOR_MS = 120_000;

/** @param {Session} session @returns {() => void} its redrawing */
export function showChallenge(session) {
  const { title } = GAMES[session.race.game];
  const element = h("section", "panel notice");
  showPage(t("{game} challenge", { game: title }), element);
  tab.set("ready", null);
  const standDown = () => session.race.state === "waiting" && session.unready();
  document.addEventListener("visibilitychange", () => document.hidden && standDown());
  let timer = 0;
  let hadCompany = false;
  return () => {
    const { race, me } = session;
    const other = opponentIn(race);
    // Ready was for a live race, and the server would soon deal to this player alone.
    if (hadCompany && !other.connected && other.offset_ms !== null) standDown();
    hadCompany = other.connected;
    if (me?.ready) timer ||= setTimeout(standDown, READY_FOR_MS);
    else {
      clearTimeout(timer);
      timer = 0;
    }
    update(
      element,
      h("header", "", h("h1", "", title), h("p", "muted", t("Challenge · unrated"))),
      h(
        "ul",
        { class: "versus", "aria-label": t("Players") },
        session.players.map((player) => corner(race, player)),
      ),
      me && neverPlayed(me)
        ? [h("p", "", whyUnanswered(race, me)), actions(homeButton("primary"))]
        : choices(session),
    );
  };
}

/** @param {Race} race @param {Player} player */
function corner(race, player) {
  const menu = personMenu(player, { game: race.game, race: race.id });
  return h(
    "li",
    { "data-player": player.id },
    avatar(player, race.players),
    nameOf(player, race.players),
    h("span", "muted small", doing(race, player), menu),
  );
}

/** @param {Race} race @param {Player} player */
function doing(race, player) {
  if (neverPlayed(player)) return t("Did not play");
  if (player.status !== "playing") return score(player, race);
  const first = player.offset_ms !== null && race.players.some((each) => each.offset_ms === null);
  if (first) return `${t("Playing")} · ${score(player, race)}`;
  if (player.ready) return t("Ready");
  return player.connected ? t("At the table") : t("Not at the table");
}

/** @param {Session} session */
function choices(session) {
  const { race } = session;
  const [words, ...buttons] = nextStep(session);
  const leave = async () => (await callOff(race)) && location.assign("/");
  const status = lineTrouble(session) || (race.shuffling && t("Shuffling the cards…")) || words;
  return [
    h("p", { role: "status" }, status),
    actions(buttons),
    opponentIn(race).connected && reactionBar(session),
    h("p", "muted small", `${raceTerms({ ...race, grace_s: null })} · `, howToPlay(race.game)),
    h("p", "muted small", t("Open until {time}", { time: deadline(race) })),
    button(callOffLabel(race), leave, "quiet small"),
  ];
}

/** @param {Session} session @returns {Child[]} what to say, and then the buttons */
function nextStep(session) {
  const { race, me } = session;
  const other = opponentIn(race);
  const name = nameOf(other, race.players);
  const start = () => {
    session.ready();
    if (!session.send({ type: "start" }))
      throw new ApiError("offline", t("Not connected. Try again in a moment."));
  };
  const playNow = button(t("Play now"), start, "primary");
  if (me?.offset_ms === null) {
    const words =
      other.status === "playing"
        ? rich("{name} has begun. You get the same cards, and are timed from your own start.", {
            name,
          })
        : // Translators: result is a whole sentence, such as "Ann got 12 cards home".
          rich("{result}. You get the same cards, and race their recording.", {
            result: feat(race, other),
          });
    return [words, playNow];
  }
  if (!other.connected) {
    const words = rich(
      `Play now, and {name} answers later, on the same cards. Or wait here, and race live if they
      come.`,
      { name },
    );
    return [words, playNow];
  }
  if (!me?.ready) {
    const words = other.ready
      ? rich("{name} is ready to race you live.", { name })
      : rich("{name} is here. Race them live.", { name });
    return [words, button(t("I’m ready"), () => session.ready(), "primary")];
  }
  return [
    rich("Waiting for {name} to be ready…", { name }),
    button(t("I’m not ready"), () => session.unready()),
    button(t("Play without waiting"), start),
  ];
}
