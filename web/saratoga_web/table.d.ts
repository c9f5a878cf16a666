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
  family: "klondike" | "freecell" | "canfield" | "canister";
  /** From 1, the gentlest, to 5. */
  difficulty: number;
  blurb: string;
  /** Cards in one turn of the stock; 0 if there is none. */
  draw: number;
}

/** What a family's module says of one of its variants. `rules/moves.js` has what they share. */
interface Rules extends Variant {
  /** The piles on the table, in the order that the arrow keys visit them. */
  piles: string[];
  /** Ways to lay them out. The first that gives the largest cards is used. */
  plans: Plan[];
  deal(number: number): Deal;
  builds(code: string, onto: string): boolean;
  /** The refusal for a card that does not build on another. */
  misfit: "not_alternating" | "not_next_rank";
  /** Whether a card that is home stays there. */
  homeIsFinal: boolean;
  /** Whether foundations start from a rank that the deal chooses. */
  showsBase?: boolean;
  /** Why a sequence of several cards cannot leave its column as one. */
  whyNotTogether?(grip: Grip): string | null;
  /** Why a column refuses cards that building alone would allow. */
  whyNotOn?(position: Position, grip: Grip, column: string): string | null;
  /** The pile whose top card drops into a column that empties. */
  fillsSpaces?: string;
  canFinish(position: Position): boolean;
  /** Whether sending home a card, the next of its suit, can never cost a win. */
  isSafe(progress: FoundationProgress): boolean;
  guide: Guide;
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
  rows: PlanRow[];
}

/** Piles of one kind, side by side. */
interface PlanRow {
  piles: string[];
  x: number;
  y: number | "bottom";
  scale?: number;
  fansDown?: boolean;
}

interface Guide {
  rules: { title: string; text: string; cards: (string | null)[]; lie?: "column" }[];
  tips: string[];
  question: [question: string, answer: string];
  origins?: string;
  /** The guided first deal. Its words name each card in full, and a win must be left after it. */
  lesson: { game: string; deal: number; steps: [move: string, text: string][]; parting: string };
}

/** One of a table's 52 cards. It keeps its identity while `code` goes from null to, say, `7H`. */
interface Card {
  code: string | null;
}

interface Position {
  rules: Rules;
  /** The rank that foundations start from; "" before the deal. */
  base: string;
  /** By the names in `rules/piles.js`. */
  piles: Record<string, Card[]>;
  /** How many cards lie face down at the bottom of each column, in a game that has any. */
  faceDown: Record<string, number>;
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
