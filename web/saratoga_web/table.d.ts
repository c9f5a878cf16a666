// Shapes that only the page uses. Those on the wire are in types.d.ts.

interface Named {
  name: string;
  tag?: string;
  bot?: boolean;
  ghost?: boolean;
}

/** What standings show of a player, live or in a replay. */
interface Runner extends Named {
  id: string;
  connected: boolean;
  status: "playing" | "won" | "resigned" | "timed_out";
  forfeited: boolean;
  home: number;
  /** How far along they are, from 0 to 100. */
  percent: number;
  time_ms: number | null;
  place: number | null;
}

/** `[ms since the start, percent]` */
type ChartPoint = [number, number];

/** One of the games on offer, as lists and titles need it. */
interface Variant {
  id: string;
  title: string;
  /** Its name within a family that has several games. */
  short?: string;
  family: "klondike" | "freecell" | "canfield" | "canister" | "tripeaks" | "pyramid" | "spider";
  /** From 1, the gentlest, to 5. */
  difficulty: number;
  blurb: string;
  /** Cards in one turn of the stock; 0 if there is none. */
  draw: number;
  /** The count of cards home that wins. */
  goal: number;
}

/** What a family's module says of one of its variants. The table knows nothing else of a game. */
interface Rules extends Variant {
  /** What a card that counts towards the goal is called. */
  homeWord: "home" | "cleared";
  packSize: number;
  /** The piles on the table, in the order that a screen reader meets them. */
  piles: string[];
  /** Of those, and of any pile that is off the table. */
  kinds: Record<string, PileKind>;
  /** The piles that lie on each pile, in a game where they overlap. */
  covers?: Record<string, string[]>;
  /** Ways to lay them out. The first that gives the largest cards is used. */
  plans: Plan[];
  /** Whether cards are carried to a pile, taken by a single press, or chosen in pairs. */
  gesture: "carry" | "take" | "pair";
  /** The pile that plays `S` when it is pressed, if not the stock. */
  turner?: string;
  /** Whether face-up cards that cannot move are shaded. */
  shadesStuck?: boolean;
  /** Whether foundations start from a rank that the deal chooses. */
  showsBase?: boolean;
  guide: Guide;

  deal(number: number): Deal;
  /** Every pile of a board, with null for each card that it hides. */
  codesOn(board: Board): Codes;
  /** Names whichever hidden cards the deal gives away. */
  reveal(position: Position, deal: Deal["piles"]): void;
  home(position: Position): number;

  /** The move that puts these cards on a pile, legal or not. */
  moveTo(position: Position, grip: Grip, pile: string): string;
  /** What a move picks up and where it goes. Any move may be asked about. */
  stepOf(position: Position, move: string): Step;
  /** A move as a sentence. */
  describeMove(move: string): string;
  /** Why these face-up cards cannot be picked up. */
  whyStuck(position: Position, grip: Grip): string | null;
  /** Why a move is illegal. It is never asked about `U`, or once the game is won. */
  whyIllegal(position: Position, move: string): string | null;
  /** Makes a legal move other than `U`. Piles are shared with earlier positions: replace them. */
  apply(position: Position, move: string): void;

  /** Whether a column that is too long may hide this card, as those round it tell what it is. */
  folds?(position: Position, place: Grip): boolean;
  /** The move for a tap. */
  bestMove(position: Position, grip: Grip): string | null;
  whyNoMove(position: Position, grip: Grip): string;
  /** The moves that can never cost a win. */
  safeMoves?(position: Position): string[];
  /** Absent from a game that is played to its last card. */
  canFinish?(position: Position): boolean;
  /** Why the game is going nowhere, judging only by cards that the player has turned up. */
  impasse(position: Position): Impasse | null;
  /** What a screen reader should hear when it becomes true of a card or a pile. */
  news(position: Position): Fact[];
}

/** What differs between the games that build on columns and send cards to foundations. */
interface Building {
  builds(code: string, onto: string): boolean;
  /** The refusal for a card that does not build on another. */
  misfit: "not_alternating" | "not_next_rank";
  /** Whether a card that is home stays there. */
  homeIsFinal: boolean;
  /** Why a sequence of several cards cannot leave its column as one. */
  whyNotTogether?(grip: Grip): string | null;
  /** Why a column refuses cards that building alone would allow. */
  whyNotOn?(position: Position, grip: Grip, column: string): string | null;
  /** The pile whose top card drops into a column that empties. */
  fillsSpaces?: string;
  canFinish(position: Position): boolean;
  /** Whether sending home a card, the next of its suit, can never cost a win. */
  isSafe(progress: FoundationProgress): boolean;
}

interface PileKind {
  title: string;
  /** How its cards lie. A pile that is `gone` is off the table. */
  fan: "column" | "last three" | "stack" | "flat" | "batches" | "gone";
  /** How many cards lie squared together, and how many such batches there can be. */
  batches?: { size: number; most: number; step: number };
  /** Which are face up, besides a column's `faceDown`. */
  shows: "all" | "top" | "none" | "uncovered";
  /** Whether a player can put cards on it. */
  takesCards?: boolean;
  /** Whether it leaves no place on the table when it is empty. */
  vanishes?: boolean;
  /** The sign on its place. */
  sign?(position: Position): "redeal" | "cell" | "turn" | "spent" | null;
  /** Its label, in full and for a narrow pile; null for none. */
  caption?(position: Position, pile: string): [full: string, short?: string] | null;
  /** Its name and contents for a screen reader, if the usual words will not do. */
  describe?(position: Position, pile: string): string;
}

type Fact = [subject: Card | string, words: string];
type Codes = Record<string, (string | null)[]>;

interface Step {
  grips: Grip[];
  target?: string;
}

interface Impasse {
  reason: string;
  /** False if there are moves still worth trying. */
  final: boolean;
}

/** Cards home in a card's own suit, its twin of the same colour, and the lesser of the other two. */
interface FoundationProgress {
  own: number;
  twin: number;
  other: number;
}

interface Deal {
  base: string;
  /** Each pile's cards, the top one last. */
  piles: Record<string, string[]>;
  faceDown?: Record<string, number>;
  redeals?: number;
}

/** An arrangement of piles. Lengths are in card widths. */
interface Plan {
  across: number;
  /** The height that ordinary play needs. */
  down: number;
  /** The side of the piles that are tapped most. The plan is mirrored for the other hand. */
  side?: "left" | "right";
  /** Only for playing on a phone that is on its side. */
  sideways?: boolean;
  /** Lets columns spread further, where there is height to spare. */
  spread?: boolean;
  /** Sets the piles in the middle of whatever height is to spare. */
  centred?: boolean;
  /** Gives small cards the largest rank and suit that fit. */
  bold?: boolean;
  rows: PlanRow[];
}

/** Piles of one kind, side by side. */
interface PlanRow {
  piles: string[];
  x: number;
  y: number | "bottom";
  /** How far from `x` each pile lies, if there are gaps. */
  at?: number[];
  scale?: number;
  fansDown?: boolean;
}

interface Guide {
  rules: { title: string; text: string; cards: (string | null)[]; lie?: "column" }[];
  tips: string[];
  /** How cards are moved, if not by dragging or a tap for the best move. */
  handling?: string;
  question: [question: string, answer: string];
  origins?: string;
  /** The guided first deal. Its words name each card in full, and a win must be left after it. */
  lesson: { game: string; deal: number; steps: [move: string, text: string][]; parting: string };
}

/** One of a table's cards. It keeps its identity while `code` goes from null to, say, `7H`. */
interface Card {
  code: string | null;
}

interface Position<R extends Rules = Rules> {
  rules: R;
  /** The rank that foundations start from; "" before the deal. */
  base: string;
  /** By the names in `rules.kinds`. */
  piles: Record<string, Card[]>;
  /** How many cards lie face down at the bottom of each column, in a game that has any. */
  faceDown: Record<string, number>;
  /** How often the waste may still be turned over, in a game that limits it. */
  redeals?: number;
  canUndo: boolean;
  /** What an undo returns to; null if that was before this page loaded. */
  previous: Position | null;
}

/** A card, with whatever lies on it. */
interface Grip {
  pile: string;
  index: number;
}

interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

type Child = Node | string | number | false | null | undefined | Child[];
type RouteParams = Record<string, string>;
