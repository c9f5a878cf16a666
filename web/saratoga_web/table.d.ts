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
  time_ms: number | null;
  place: number | null;
}

/** `[ms since the start, cards home]` */
type ChartPoint = [number, number];

interface Game {
  id: string;
  title: string;
  family: "canfield" | "canister";
  /** From 1, the gentlest, to 5. */
  difficulty: number;
  blurb: string;
  columns: number;
  /** Cards in one turn of the stock. */
  draw: number;
  anySuit: boolean;
  moves: "card" | "run" | "column";
  kingsOnly: boolean;
}

/** One of a table's 52 cards. It keeps its identity while `code` goes from null to, say, `7H`. */
interface Card {
  code: string | null;
}

/** Piles are `stock`, `waste`, `reserve`, the columns `1` to `8` and the foundations `C D H S`. */
interface Position {
  game: Game;
  base: string;
  piles: Record<string, Card[]>;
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

type Variant = Game;
type Rules = Game;
