// The buttons and dialogs that create a race.
import { readDealNumber } from "../lib/deal-number.js";
import { h } from "../lib/dom.js";
import { amount, duration } from "../lib/format.js";
import { tab } from "../lib/storage.js";
import { t, tc } from "../lib/words.js";
import { asPlayer, site } from "../net/api.js";
import { request } from "../net/http.js";
import { opensOffline } from "../offline/store.js";
import { actions, button, checkbox, chooser } from "./controls.js";
import { openDialog, openForm, textField } from "./dialog.js";
import { chosenDifficulty, difficultyChooser } from "./difficulty.js";

export const PACES = {
  easy: tc("strength of a bot", "Easy"),
  medium: tc("strength of a bot", "Medium"),
  hard: tc("strength of a bot", "Hard"),
};
export const BOTS = { easy: t("Easy bot"), medium: t("Medium bot"), hard: t("Hard bot") };
export const SEAT_COUNTS = Object.fromEntries(
  Array.from({ length: 31 }, (_, index) => [index + 2, String(index + 2)]),
);
const GRACE_S = 120;
const GRACES = [30, 60, GRACE_S, 300, 600];
const TIME_LIMITS = Object.fromEntries(
  [3, 5, 8, 10, 15, 20, 30, 40, 60, 120].map((minutes) => [
    minutes * 60,
    amount(minutes, "minute"),
  ]),
);

/**
 * Asks the server for a race and goes to it.
 * @param {string} route @param {object} [body]
 * @param {{ready?: boolean}} [options] `ready` spares the player a second press in the lobby
 */
export async function enter(route, body, { ready = false } = {}) {
  const { id } = await asPlayer("POST", route, body);
  if (ready) tab.set("ready", id);
  location.assign(`/r/${id}`);
}

/** Opens a lobby, on the page's usual terms unless told otherwise. @param {object} terms */
export const inviteFriend = (terms) => enter("/api/races", { grace_s: GRACE_S, ...terms });

/** @param {number | null} chosen @param {(seconds: number | null) => unknown} onChange */
export function graceChooser(chosen, onChange) {
  const lengths = [...GRACES, chosen ?? GRACE_S].map((seconds) => [seconds, duration(seconds)]);
  const options = { ...Object.fromEntries(lengths), none: t("No limit") };
  return chooser(t("Time after the first win"), options, chosen ?? "none", (value) =>
    onChange(value === "none" ? null : Number(value)),
  );
}

/** @param {Variant} game */
export function openBotRace({ id, title }) {
  const text = t("Bots never get lost, but they take their time. These races are unranked.");
  const bots = Object.entries(BOTS).map(([bot, label]) =>
    button(label, () => enter("/api/races", { game: id, bot }, { ready: true })),
  );
  openDialog(t("Race a bot at {game}", { game: title }), h("p", "", text), actions(bots));
}

/** @param {Variant} game */
export function openNumberedDeal(game) {
  const { input, field } = textField(t("Deal number or link"), {
    autofocus: true,
    placeholder: "1234",
  });
  openForm(
    t("Choose a deal of {game}", { game: game.title }),
    field,
    tc("verb", "Deal"),
    async () => {
      const read = readDealNumber(input.value);
      if ("problem" in read) return read.problem;
      // With no service worker, offline this fails here, and not on the browser's error page.
      if (!opensOffline()) await request("GET", "/api/site");
      location.assign(`/play/${read.game ?? game.id}/${read.deal}`);
    },
  );
}

/** @param {Variant} game */
export async function openCustomRace(game) {
  const time_limit_s = (await site()).time_limits[game.id].race_s;
  const terms = { game: game.id, seats: 4, time_limit_s, hints: false, public: false };
  let difficulty = chosenDifficulty(game.id);
  /** @param {object} change */
  const set = (change) => Object.assign(terms, change);
  const { input, field } = textField(t("Deal number (optional)"), {
    // Translators: a deal that the solver has won, so that it is known to be winnable.
    placeholder: t("A proven deal"),
  });
  const fields = h(
    "div",
    "fields",
    chooser(t("Seats"), SEAT_COUNTS, terms.seats, (seats) => set({ seats: Number(seats) })),
    chooser(t("Time limit"), TIME_LIMITS, terms.time_limit_s, (s) =>
      set({ time_limit_s: Number(s) }),
    ),
    graceChooser(GRACE_S, (grace_s) => set({ grace_s })),
    checkbox(t("Allow hints"), terms.hints, (hints) => set({ hints })),
    checkbox(t("List it for anyone to watch"), terms.public, (listed) => set({ public: listed })),
    difficultyChooser(difficulty, (chosen) => {
      difficulty = chosen;
    }),
    field,
  );
  openForm(
    t("Set up a race of {game}", { game: game.title }),
    fields,
    t("Open the lobby"),
    async () => {
      const chosen = input.value.trim() ? readDealNumber(input.value) : null;
      if (chosen && "problem" in chosen) return chosen.problem;
      await inviteFriend({ ...terms, ...(chosen ?? { difficulty }) });
    },
  );
}
