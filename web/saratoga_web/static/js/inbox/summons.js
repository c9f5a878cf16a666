// What cannot wait for the inbox to be opened: a round that is starting, or a new challenge.
// It floats, so it moves nothing.

import { h, update } from "../lib/dom.js";
import { device } from "../lib/storage.js";
import { t } from "../lib/words.js";
import { identity } from "../net/identity.js";
import { callAttention, withdrawCall } from "../ui/attention.js";
import { iconButton, linkButton } from "../ui/controls.js";
import { verbatim } from "../ui/names.js";
import { mayCall, racing } from "./racing.js";
import { newsTime, onNews } from "./socket.js";
import { wordsOf } from "./words.js";

const STARTING = t("Your round is starting");
const STARTING_FOR_MS = 15_000;

const element = h("div", "summons");
/** By tournament. @type {Map<string, RoundCall>} */
const rounds = new Map();
/** Heats and notices that have been put away on this page. */
const closed = new Set();
/** @type {Notice | null} */
let challenge = null;
/** The heat that this tab has called its player to, while it was hidden. */
let called = "";
let timer = 0;
/** What the page has for a player who is at their table. @type {() => Child} */
let pagesOwn = () => null;

/** @param {() => Child} call @returns {() => void} what to call when it changes */
export function addSummons(call) {
  pagesOwn = call;
  return draw;
}

export function showSummonses() {
  onNews((message) => {
    if (message.type === "inbox") challenge = message.challenge;
    else if (message.type !== "round") return message.type === "club" || forget();
    else if (message.round) rounds.set(message.tournament, message.round);
    else rounds.delete(message.tournament);
    draw();
  });
  addEventListener("identitychange", () => identity() || forget());
  // Later, since the table that it belongs in may be about to be replaced.
  for (const type of ["mount", "racingchange", "nameschange", "storage", "close"])
    addEventListener(type, () => setTimeout(draw), true);
  draw();
}

function forget() {
  rounds.clear();
  challenge = null;
  draw();
}

/** @param {string} id of a race */
const isHere = (id) => location.pathname === `/r/${id}`;

const table = () => document.querySelector("[data-mode=table] .table");

function draw() {
  clearTimeout(timer);
  const [tournament, round] =
    [...rounds].find(([, { race }]) => !closed.has(race) && !isHere(race)) ?? [];
  if (called && called !== round?.race) withdrawCall();
  element.setAttribute("aria-live", racing() ? "off" : "polite");
  const call = tournament && round ? roundCall(tournament, round) : table() && pagesOwn();
  update(element, call || challengeCall());
  called = round?.race ?? "";
  // Nothing outside a modal dialog can be pressed.
  const dialog = !racing() && called && document.querySelector("dialog[open]");
  const parent = dialog || table() || document.body;
  if (element.parentNode !== parent) parent.append(element);
}

/** @param {string} tournament @param {RoundCall} round */
function roundCall(tournament, { name, number, race, starts_at }) {
  const startingFor = starts_at + STARTING_FOR_MS - newsTime();
  if (startingFor > 0) timer = setTimeout(draw, startingFor);
  const text = startingFor > 0 ? STARTING : t("Your round has started");
  if (called !== race && mayCall(tournament)) callAttention(text);
  const detail = [verbatim(name), " · ", t("Round {number}", { number })];
  // Translators: a very short button that leads to your table.
  return card(text, detail, linkButton(t("Go"), `/t/${tournament}`, "small"), () =>
    closed.add(race),
  );
}

function challengeCall() {
  if (!challenge || racing() || isHere(challenge.race ?? "")) return null;
  const { id, until } = challenge;
  if (device.get("challengeSeen") === id || (until && until <= newsTime())) return null;
  const { text, detail, href = "/" } = wordsOf({ ...challenge, until: null });
  const seen = () => device.set("challengeSeen", id);
  const play = h("a", { class: "button small", href, onclick: seen }, t("Play"));
  // A table's heading has no room for a name.
  return card(table() ? t("New challenge") : text, detail, play, seen);
}

/** @param {Child} text @param {Child} detail @param {Node} go @param {() => unknown} onClose */
function card(text, detail, go, onClose) {
  const close = iconButton("close", t("Not now"), () => {
    onClose();
    draw();
  });
  return [h("p", "grow", h("strong", "", text), h("small", "", detail)), go, close];
}
