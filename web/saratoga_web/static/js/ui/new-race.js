// The ways into a race that is yet to be made.
import { readDealNumber } from "../lib/deal-number.js";
import { h } from "../lib/dom.js";
import { go, tab } from "../lib/storage.js";
import { asPlayer } from "../net/api.js";
import { actions, button, checkbox, chooser } from "./controls.js";
import { openDialog, openForm, textField } from "./dialog.js";

export const PACES = { easy: "Easy", medium: "Medium", hard: "Hard" };
export const SEAT_COUNTS = Object.fromEntries(
  Array.from({ length: 31 }, (_, index) => [index + 2, String(index + 2)]),
);
const TIME_LIMITS = Object.fromEntries(
  [3, 5, 10, 15, 30, 60, 120].map((minutes) => [minutes * 60, `${minutes} minutes`]),
);

/**
 * Asks the server for a race and goes to it.
 * @param {string} route @param {object} [body]
 * @param {{ready?: boolean}} [options] `ready` spares the player a second press in the lobby
 */
export async function enter(route, body, { ready = false } = {}) {
  const { id } = await asPlayer("POST", route, body);
  if (ready) tab.set("ready", id);
  go(`/r/${id}`);
}

/** @param {string} game @param {() => Promise<unknown>} [first] something to do beforehand */
export function botButtons(game, first) {
  const buttons = Object.entries(PACES).map(([bot, label]) =>
    button(`${label} bot`, async () => {
      await first?.();
      await enter("/api/races", { game, bot }, { ready: true });
    }),
  );
  return actions(buttons);
}

/** @param {Game} game */
export function openBotRace(game) {
  const text = "Bots never get lost, but they take their time. These races are unranked.";
  openDialog(`Race a bot at ${game.title}`, h("p", "", text), botButtons(game.id));
}

/** @param {Game} game */
export function openNumberedDeal(game) {
  const { input, field } = textField("Deal number or link", {
    autofocus: true,
    placeholder: "1234",
  });
  openForm(`Choose a deal of ${game.title}`, field, "Deal", async () => {
    const read = readDealNumber(input.value);
    if ("problem" in read) return read.problem;
    go(`/play/${read.game ?? game.id}/${read.deal}`);
  });
}

/** @param {Game} game */
export function openCustomRace(game) {
  const terms = { game: game.id, seats: 4, time_limit_s: 900, hints: false, public: false };
  /** @param {Partial<typeof terms>} change */
  const set = (change) => Object.assign(terms, change);
  const { input, field } = textField("Deal number (optional)", { placeholder: "A proven deal" });
  const fields = h(
    "div",
    "fields",
    chooser("Seats", SEAT_COUNTS, terms.seats, (seats) => set({ seats: Number(seats) })),
    chooser("Time limit", TIME_LIMITS, terms.time_limit_s, (s) => set({ time_limit_s: Number(s) })),
    checkbox("Allow hints", terms.hints, (hints) => set({ hints })),
    checkbox("List it for anyone to watch", terms.public, (listed) => set({ public: listed })),
    field,
  );
  openForm(`Set up a race of ${game.title}`, fields, "Open the lobby", async () => {
    const chosen = input.value.trim() ? readDealNumber(input.value) : null;
    if (chosen && "problem" in chosen) return chosen.problem;
    await enter("/api/races", { ...terms, ...chosen });
  });
}
