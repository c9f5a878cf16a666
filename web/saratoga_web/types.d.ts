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
  face_down?: number[];
  cells?: (string | null)[];
  can_undo: boolean;
  can_finish: boolean;
}

interface Player extends Runner {
  ready: boolean;
  ended_ms: number | null;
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
  opening: number;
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
  | { type: "board"; player: string; seq: number; percent: number; board: Board }
  | {
      type: "progress";
      player: string;
      seq: number;
      home: number;
      percent: number;
      reserve_count: number;
    }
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
