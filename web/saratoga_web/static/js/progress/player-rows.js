// What the leaderboards and the ratings share: a row's name, and the reader's own row.
import { personMenu } from "../challenges/button.js";
import { h } from "../lib/dom.js";
import { GAMES } from "../rules/games.js";
import { profileLink } from "../ui/names.js";
import { newMark } from "./newcomers.js";

/** @typedef {Named & {player: string, established: boolean, race?: string}} Listed */

/** A name with its marks, and its owner's menu. @param {Listed} entry @param {Child[]} badges */
export function nameCell(entry, ...badges) {
  const game = location.pathname.split("/").find((part) => GAMES[part]);
  const menu = personMenu(entry, { game, race: entry.race });
  return h("span", "listed", h("span", "", profileLink(entry), newMark(entry), badges), menu);
}

/**
 * A page's rows in order, with the reader's own if that is not among them.
 * @template {Listed & {rank: number}} Row @param {Row[]} rows @param {Row | null} you
 */
export function withOwnRow(rows, you) {
  const elsewhere = you && !rows.some(({ player }) => player === you.player) ? [you] : [];
  return [...elsewhere, ...rows].sort((a, b) => a.rank - b.rank);
}

/** A newcomer who is left out sees the place that they would take, in brackets.
 * @param {{rank: number, established: boolean, tied?: boolean}} row @param {boolean} filtered */
export function rankCell({ rank, established, tied }, filtered) {
  const place = `${tied ? "=" : ""}${rank}`;
  return filtered && !established ? `(${place})` : place;
}
