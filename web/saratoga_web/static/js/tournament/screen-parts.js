// What the big screen's scenes share.

import { cardFan } from "../art/face.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { publicUrl } from "../net/api.js";
import { entrant, movement } from "./standings.js";
import { takesEntries } from "./status.js";
import { teamColour, teamMark, teamPoints } from "./teams.js";
import { playerCount } from "./words.js";

export const ROWS = 8;
const ROWS_OVER_THE_CODE = 5;
const TURN_MS = 8000;

let turns = { scene: "", since: 0 };

/** A new scene shows its lists from the top. @param {string} scene */
export function beginTurns(scene) {
  if (scene !== turns.scene) turns = { scene, since: performance.now() };
}

/** Nobody can scroll a projector, so a long list shows its parts in turn.
 * @template T @param {T[]} items @param {number} size */
export function inTurn(items, size) {
  const turn = Math.floor((performance.now() - turns.since) / TURN_MS);
  const first = (turn % Math.ceil(items.length / size)) * size;
  return items.slice(first, first + size);
}

/** @param {Child} text */
export function notice(text) {
  return h("div", "scene centre", cardFan(["JC", "QH", "KS"]), h("h2", "plate", text));
}

/** @param {Tournament} tournament @param {string} words */
export function invitation({ id }, words) {
  const src = `/api/tournaments/${id}/qr.svg?origin=${encodeURIComponent(publicUrl())}`;
  return h(
    "section",
    "plate invitation",
    h("h2", "", words),
    h("img", { class: "qr", src, alt: t("QR code of the tournament’s page") }),
    h(
      "p",
      { translate: "no", dir: "ltr" },
      publicUrl().replace(/^https?:\/\//, ""),
      h("wbr"),
      `/t/${id}`,
    ),
  );
}

/** The right-hand column, with the QR code at its foot while a newcomer could still get in.
 * @param {Tournament} tournament @param {(rows: number) => Child} [above] given the room it has */
export function side(tournament, above) {
  const code = takesEntries(tournament) && invitation(tournament, t("Join the next round"));
  const list = above?.(code ? ROWS_OVER_THE_CODE : ROWS);
  return (list || code) && h("aside", "screen-side", list, code);
}

/** @param {number} percent */
export function track(percent) {
  const fill = h("div");
  fill.style.width = `${percent}%`;
  return h("div", "track", fill);
}

/** @param {Child} caption @param {Child[]} children */
export const plate = (caption, ...children) =>
  h("section", "plate", h("p", "muted split screen-caption", caption), children);

/** @param {TournamentRow[]} rows @param {Tournament} tournament */
export function ranking(rows, tournament, label = t("Standings")) {
  const over = tournament.state === "over";
  const items = rows.map((row) => {
    const gained = !over && row.rounds.at(-1);
    return h(
      "li",
      { class: row.out && !over ? "out" : null, "data-player": row.player },
      h("span", "position", row.rank),
      entrant(row, tournament.standings, over, tournament),
      !over && movement(row),
      h("span", "gained", gained ? `+${gained}` : ""),
      h("strong", "number", row.points),
    );
  });
  return h("ol", { class: "ranking", "aria-label": label }, items);
}

/** Until a round has been scored there are no places, so it gives their sizes.
 * @param {TeamStanding[]} rows @param {Tournament} tournament */
export function teamRanking(rows, tournament) {
  const items = rows.map(({ rank, team, points, size, rounds }) => {
    const [scored, gained] = [rounds.length > 0, tournament.state !== "over" && rounds.at(-1)];
    return h(
      "li",
      { class: teamColour(tournament, team), "data-key": team },
      scored && h("span", "position", rank),
      h("span", "person", teamMark(tournament, team)),
      track((100 * points) / (tournament.team_standings[0].points || 1)),
      h("span", "gained", gained ? `+${teamPoints(gained)}` : ""),
      scored
        ? h("strong", "number", teamPoints(points))
        : h("span", "muted number", playerCount(size)),
    );
  });
  return h("ol", { class: "ranking team-ranking", "aria-label": t("Teams") }, items);
}
