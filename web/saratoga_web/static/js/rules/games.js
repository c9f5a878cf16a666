const CANFIELD = /** @type {const} */ ({
  family: "canfield",
  columns: 4,
  anySuit: false,
  moves: "column",
  kingsOnly: false,
});
const CANISTER = /** @type {const} */ ({
  family: "canister",
  columns: 8,
  draw: 0,
  anySuit: false,
  moves: "run",
  kingsOnly: false,
});

/** @type {Game[]} */
export const GAME_LIST = [
  {
    ...CANFIELD,
    id: "canfield-1",
    title: "Canfield Draw 1",
    draw: 1,
    difficulty: 1,
    blurb: "Easy. Quick, forgiving, and the one to learn on.",
  },
  {
    ...CANFIELD,
    id: "canfield-3",
    title: "Canfield Draw 3",
    draw: 3,
    difficulty: 3,
    blurb: "Tricky. The casino classic, three cards a turn.",
  },
  {
    ...CANISTER,
    id: "canister",
    title: "Canister",
    anySuit: true,
    difficulty: 2,
    blurb: "Moderate. All face up, and any suit builds.",
  },
  {
    ...CANISTER,
    id: "american-canister",
    title: "American Canister",
    difficulty: 3,
    blurb: "Tricky. Colours alternate, and runs move whole.",
  },
  {
    ...CANISTER,
    id: "bucket",
    title: "Bucket",
    moves: "card",
    difficulty: 4,
    blurb: "Hard. One card at a time, so plan ahead.",
  },
  {
    ...CANISTER,
    id: "british-canister",
    title: "British Canister",
    moves: "card",
    kingsOnly: true,
    difficulty: 5,
    blurb: "Fiendish. Only a King may fill a space.",
  },
];

export const GAMES = Object.fromEntries(GAME_LIST.map((game) => [game.id, game]));
export const BEGINNERS_GAME = "canfield-1";

/** @param {string} id @returns {Promise<Rules>} */
export async function loadRules(id) {
  return GAMES[id];
}
