// The dialogs in which an organiser adds time, voids a round or corrects points.

import { h } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { t } from "../lib/words.js";
import { asPlayer } from "../net/api.js";
import { button, chooser } from "../ui/controls.js";
import { openDialog, openForm, textField } from "../ui/dialog.js";
import { nameOf } from "../ui/names.js";
import { toast } from "../ui/notices.js";
import { roundRoute } from "./amendments.js";
import { isPlaying } from "./feed.js";
import { isVoid } from "./status.js";
import { wholeNumber } from "./typed.js";

const EXTRA_S = [60, 120, 300, 600];

/** The scored rounds that are not void. @param {Tournament} tournament */
export const countedRounds = (tournament) =>
  (tournament.standings[0]?.rounds ?? [])
    .map((_, index) => index + 1)
    .filter((round) => !isVoid(tournament, round));

const reasonField = () =>
  textField(t("Reason, which everyone will see"), {
    required: true,
    dir: "auto",
    spellcheck: "true",
  });

/** @param {Tournament} tournament */
const effectOnTitle = ({ ending }) =>
  ending === "finished" && h("p", "warning small", t("This may change who won the tournament."));

/** @param {Tournament} tournament */
export function openAddTime(tournament) {
  const { round, latest_round: latest } = tournament;
  const added = latest?.added_s ?? 0;
  /** @param {number} seconds */
  const add = async (seconds) => {
    await asPlayer("PUT", roundRoute(tournament, round, "time"), { added_s: added + seconds });
    dialog.close();
    toast(t("Time has been added to round {round}.", { round }));
  };
  const choices = EXTRA_S.map((seconds) =>
    button(t("Add {duration}", { duration: duration(seconds) }), () => add(seconds)),
  );
  const dialog = openDialog(
    t("Add time to round {round}", { round }),
    h("p", "", t("Everyone who is still playing gets it.")),
    added > 0 &&
      h("p", "muted", t("It already has {duration} extra.", { duration: duration(added) })),
    h("div", "menu", choices),
  );
}

/** Voids the round that is being played.
 * @param {import("./feed.js").Feed} feed @param {Tournament} tournament */
export function openRedeal(feed, tournament) {
  const { round, heats } = tournament;
  const reason = reasonField();
  const effect = t(`It stops for everyone and scores nothing. After the break it is played again, on
    new cards. This cannot be undone.`);
  const fields = [h("p", "", effect), reason.field];
  // Translators: to void is to annul.
  openForm(t("Void round {round}?", { round }), fields, t("Void it and deal again"), async () => {
    const now = feed.tournament;
    // The same request would by now void a scored round, or stop its replay.
    if (!now || !isPlaying(now) || now.heats[0] !== heats[0]) {
      return t("Round {round} has ended meanwhile, so nothing was changed.", { round });
    }
    await asPlayer("PUT", roundRoute(tournament, round, "void"), { reason: reason.input.value });
    return undefined;
  });
}

/** Voids a round that has been scored. @param {Tournament} tournament */
export function openVoid(tournament) {
  const rounds = countedRounds(tournament);
  let round = Math.max(...rounds);
  const labels = Object.fromEntries(
    rounds.map((each) => [each, t("Round {round}", { round: each })]),
  );
  const reason = reasonField();
  const fields = [
    h("p", "", t("Nobody scores for it, and it is not played again. You can undo this.")),
    // Translators: one deal of a tournament, which everyone plays.
    chooser(t("Round"), labels, round, (value) => {
      round = Number(value);
    }),
    reason.field,
    effectOnTitle(tournament),
  ];
  openForm(t("Void a finished round"), fields, t("Void it"), async () => {
    await asPlayer("PUT", roundRoute(tournament, round, "void"), { reason: reason.input.value });
    return undefined;
  });
}

/** @param {Tournament} tournament @param {TournamentRow} row */
export function openCorrection(tournament, row) {
  const rounds = countedRounds(tournament);
  let round = Math.max(...rounds);
  const labels = rounds.map((each) => {
    const had = row.rounds[each - 1];
    return [
      each,
      typeof had === "number"
        ? t("Round {round}: {points, plural, one {# point} other {# points}}", {
            round: each,
            points: had,
          })
        : t("Round {round}: did not play", { round: each }),
    ];
  });
  const points = textField(t("Points for that round"), { inputmode: "numeric", required: true });
  const reason = reasonField();
  const fields = [
    h("p", "", nameOf(row)),
    chooser(t("Round"), Object.fromEntries(labels), round, (value) => {
      round = Number(value);
    }),
    points.field,
    reason.field,
    tournament.format === "knockout" && h("p", "muted small", t("Whoever has gone out stays out.")),
    effectOnTitle(tournament),
  ];
  openForm(t("Correct points"), fields, t("Save"), async () => {
    const typed = wholeNumber(points.input.value);
    if (typed === null) return t("Give all their points for the round, as a number such as 12.");
    const body = { points: typed, reason: reason.input.value };
    await asPlayer("PUT", roundRoute(tournament, round, `points/${row.player}`), body);
    return undefined;
  });
}
