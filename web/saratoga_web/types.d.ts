// Shapes shared by the browser modules. The wire objects are specified in docs/protocol.md.

interface Board {
  columns: string[][];
  foundations: (string | null)[];
  base: string;
  reserve_count: number;
  reserve_top: string | null;
  stock_count: number;
  waste_count: number;
  waste: string[];
  can_undo: boolean;
  can_finish: boolean;
}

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

interface Player extends Runner {
  ready: boolean;
  move_count: number;
  assisted: boolean;
  held: boolean;
  rating: { before: number; after: number } | null;
}

interface Race {
  id: string;
  game: string;
  state: "waiting" | "countdown" | "running" | "over";
  kind: "casual" | "match" | "daily" | "retry";
  ranked: boolean;
  public: boolean;
  hints: boolean;
  host: string | null;
  day: string | null;
  deal: number | null;
  verdict: "won" | "lost" | "unknown";
  seats: number;
  time_limit_s: number | null;
  starts_at: number | null;
  ends_at: number | null;
  rematch: string | null;
  series: string | null;
  round: number;
  players: Player[];
}

interface Refusal {
  type: "error";
  code: string;
  message: string;
  seq?: number;
  removed?: boolean;
}

type ServerMessage =
  | Refusal
  | { type: "race"; race: Race; now: number }
  | { type: "board"; player: string; seq: number; board: Board }
  | { type: "progress"; player: string; seq: number; home: number; reserve_count: number }
  | { type: "hint"; seq: number; move: string | null; reason: string }
  | { type: "audience"; count: number }
  | { type: "pong"; now: number };

interface Identity {
  id: string;
  name: string;
  tag: string;
  token: string;
}

interface Profile extends Named {
  id: string;
  tag: string;
  streak: number;
  best_streak: number;
  best_times: Record<string, number>;
  ratings: Record<string, { rating: number; matches: number }>;
  races: Race[];
}

interface Site {
  invite_origin: string | null;
  retention_days: number;
  spectator_delay_ms: number;
}

interface LeaderboardEntry extends Named {
  rank: number;
  player: string;
  time_ms: number;
  move_count: number;
  assisted: boolean;
  race: string;
}

interface Leaderboard {
  game: string;
  day: string;
  total: number;
  deal: number | null;
  entries: LeaderboardEntry[];
  you: (LeaderboardEntry & { percentile: number }) | null;
  attempt: string | null;
  histogram: { from_ms: number; to_ms: number | null; count: number }[];
  now: number;
  next_deal_at: number;
  closes_at: number;
}

interface RatingEntry extends Named {
  rank: number;
  player: string;
  rating: number;
  matches: number;
}

interface Series {
  id: string;
  rounds: string[];
  standings: (Named & { rank: number; player: string; points: number; wins: number })[];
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
