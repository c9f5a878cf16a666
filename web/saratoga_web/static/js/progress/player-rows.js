// What the leaderboards and the ratings share: a row's name, and the reader's own row.
import { h } from "../lib/dom.js";
import { identity } from "../net/identity.js";
import { openReport } from "../report/button.js";
import { iconButton } from "../ui/controls.js";
import { profileLink } from "../ui/names.js";
import { newMark } from "./newcomers.js";

/** @typedef {Named & {player: string, established: boolean, race?: string}} Listed */

/** A name with its marks, and a way to report it. @param {Listed} entry @param {Child[]} badges */
export function nameCell(entry, ...badges) {
  const { player, race, name } = entry;
  // Dots, since a warning sign beside every time would cast doubt on them all.
  const open = () => openReport({ player, race }, name);
  const report = player !== identity()?.id && iconButton("more", `Report ${name}`, open);
  return h("span", "listed", h("span", "", profileLink(entry), newMark(entry), badges), report);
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
