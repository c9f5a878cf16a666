const RESERVE_FIRST =
  "Play from the reserve whenever you can. Most lost games end with cards still in it.";
const EMPTY_A_COLUMN =
  "Moving a whole column onto another makes a space, and so frees a reserve card.";
const FIND_THE_ACES = "Before you move, find the Aces and Twos, and see what lies on them.";
const KEEP_A_SPACE =
  "Empty a short column early, and fill it only when you can see how to get it back.";
const SHORT_STACKS = "A long sequence is a trap, since it comes apart only one card at a time.";

/** @type {Record<string, string[]>} */
export const TIPS = {
  "canfield-1": [
    RESERVE_FIRST,
    EMPTY_A_COLUMN,
    "Every stock card comes round again, so leave one in the waste until it helps the reserve.",
  ],
  "canfield-3": [
    RESERVE_FIRST,
    EMPTY_A_COLUMN,
    "Go once through the stock to learn its order. Each card that you take changes which of the later ones turn up.",
  ],
  canister: [
    FIND_THE_ACES,
    KEEP_A_SPACE,
    "A low card under a higher one of its own suit must be dug out. Start with those columns.",
  ],
  "american-canister": [
    FIND_THE_ACES,
    KEEP_A_SPACE,
    "Keep the foundations level. A red Five sent home early may strand both black Fours.",
  ],
  bucket: [FIND_THE_ACES, KEEP_A_SPACE, SHORT_STACKS],
  "british-canister": [
    FIND_THE_ACES,
    "Don’t empty a column unless a King is ready for it. Its last card may be a useful perch.",
    SHORT_STACKS,
  ],
};

/** @type {[question: string, answer: string][]} */
const COMMON_QUESTIONS = [
  [
    "Can every deal be won?",
    "Not every shuffle can, but every deal that we pick has been won by our solver. If you choose a number yourself, the table tells you when no win is known.",
  ],
  [
    "How do I move a card?",
    "Drag it, or tap it to make its best move. You can also play by keyboard: press ? at the table.",
  ],
  [
    "Does undo cost anything?",
    "Only time. Undo as far back as you like, even in a race. Each undo counts as a move, which matters only in a dead heat on the leaderboard.",
  ],
  [
    "Does the hint know the hidden cards?",
    "No. It sees only what you have been shown, so it is good advice but no promise of a win.",
  ],
  [
    "Who wins if nobody clears the table?",
    "Whoever has most cards home. Resigning keeps your count, so there is no need to wait for the clock.",
  ],
];

/** @type {Record<Game["family"], [question: string, answer: string]>} */
const FAMILY_QUESTION = {
  canfield: [
    "Why won’t my Ace go home?",
    "Foundations start from this deal’s base rank, which is printed on the empty ones. An Ace waits for its King, unless Ace is the base.",
  ],
  canister: [
    "Is this FreeCell?",
    "The layout is the same, but there are no cells to park cards in. Empty columns are all the room you get.",
  ],
};

/** @param {Game} game */
export const questionsAbout = (game) => [FAMILY_QUESTION[game.family], ...COMMON_QUESTIONS];

export const CANFIELD_ORIGINS = `The game was known in England by 1891 as Demon Patience, and is
  still called Demon there. Its American name is Richard Canfield’s, who owned a gambling club at
  Saratoga Springs in the 1890s. As the story goes, he sold you the pack and paid you back for
  each card that you got home. This site is named after the town.`;
