// biome-ignore-all format: generated
// Written by `make types` from the server's wire types. Do not edit.

interface Account {
  id: string;
  name: string;
  tag: string;
}

interface Activity {
  waiting: Record<string, number>;
  played: Record<string, "lost" | "playing" | "won">;
}

interface AudienceMessage {
  type: "audience";
  count: number;
}

interface Board {
  base: string;
  can_finish: boolean;
  can_undo: boolean;
  cells?: (string | null)[];
  columns: string[][];
  face_down?: number[];
  foundations: (string | null)[];
  reserve_count: number;
  reserve_top: string | null;
  stock_count: number;
  waste: string[];
  waste_count: number;
}

interface BoardMessage {
  type: "board";
  player: string;
  seq: number;
  board: Board;
  percent: number;
}

interface Boards {
  boards: Board[];
}

interface Calendar {
  game: string;
  month: string;
  days: CalendarDay[];
  now: number;
  unranked: Record<string, DayResult>;
  playing: Record<string, string>;
}

interface CalendarDay {
  day: string;
  closed: boolean;
  result: DayResult | null;
}

interface Chart {
  players: ChartLine[];
}

interface ChartLine {
  id: string;
  points: [number, number][];
  percents: [number, number][];
}

interface Club {
  id: string;
  name: string;
  game: string;
  time_zone: string;
  today: ClubToday;
  members: ClubMember[];
  invite: string | null;
  created_at: number;
  now: number;
}

interface ClubChanges {
  name?: string | null;
  game?: string | null;
  time_zone?: string | null;
}

interface ClubInvitation {
  id: string;
  name: string;
  game: string;
  size: number;
}

interface ClubInvite {
  invite: string;
}

interface ClubList {
  clubs: OwnClub[];
  now: number;
}

interface ClubMember {
  player: string;
  name: string;
  tag: string;
  organiser: boolean;
  joined_at: number;
}

interface ClubSeason {
  month: string;
  over: boolean;
  days: string[];
  total: number;
  standings: SeasonRow[];
  you: SeasonRow | null;
}

interface ClubSummary {
  id: string;
  name: string;
  game: string;
  time_zone: string;
  today: ClubToday;
}

interface ClubToday {
  day: string;
  game: string;
  next_deal_at: number;
  closes_at: number;
  played: "lost" | "playing" | "won" | null;
  attempt: string | null;
}

interface ClubTournaments {
  upcoming: TournamentSummary[];
  weekly: Weekly[];
  past: TournamentSummary[];
  past_total: number;
}

interface Contender {
  player: string;
  name: string;
  tag: string;
  race: string;
  status: "playing" | "resigned" | "timed_out" | "won";
  home: number;
  percent: number;
  time_ms: number | null;
}

interface Created {
  id: string;
}

interface CreatedClub {
  id: string;
  invite: string;
}

interface DayResult {
  time_ms: number | null;
  home: number;
}

interface DeviceCode {
  code: string;
}

interface DeviceLink {
  code: string;
  url: string;
  qr: string;
  expires_at: number;
}

interface ExportedGame {
  race: string;
  game: string;
  deal: number;
  started_at: number;
  status: "playing" | "resigned" | "timed_out" | "won";
  time_ms: number | null;
  log: [number, string][] | null;
}

interface Failure {
  code: "bad_message" | "bad_token" | "forbidden" | "not_found" | "no_such_race" | "race_full" | "not_running" | "illegal_move" | "out_of_sync" | "replaced" | "rate_limited" | "unavailable";
  message: string;
}

interface Follow {
  type: "watch";
  token?: string | null;
  live?: boolean;
}

type FollowerMessage = Follow | Ping;

interface GameStats {
  played: number;
  won: number;
  best_ms: number | null;
  best_new_ms: number | null;
  best_repeated_ms: number | null;
  average_ms: number | null;
  recent_ms: number[];
  ratings: [number, number][];
}

interface GamesFile {
  saratoga_games: number;
  player: Account;
  games: ExportedGame[];
}

interface GhostEntry {
  rank: number;
  player: string;
  name: string;
  tag: string;
  time_ms: number | null;
  home: number;
  beat: boolean;
}

interface GhostLink {
  race: string;
  game: string;
  total: number;
}

interface GhostLinks {
  links: GhostLink[];
}

interface GhostTable {
  total: number;
  entries: GhostEntry[];
}

interface HeadToHead {
  won: number;
  drawn: number;
  lost: number;
}

interface Health {
  status: string;
}

interface HintMessage {
  type: "hint";
  seq: number;
  move: string | null;
  reason: string;
}

interface HistogramBar {
  from_ms: number;
  to_ms: number | null;
  count: number;
}

interface Identity {
  id: string;
  name: string;
  tag: string;
  token: string;
}

interface JoinClub {
  invite?: string;
}

interface Leaderboard {
  game: string;
  day: string;
  deal: number | null;
  total: number;
  entries: LeaderboardEntry[];
  unfinished: UnfinishedEntry[];
  unfinished_total: number;
  you: OwnEntry | null;
  your_unfinished: UnfinishedEntry | null;
  attempt: string | null;
  histogram: HistogramBar[];
  now: number;
  next_deal_at: number;
  closes_at: number;
}

interface LeaderboardEntry {
  rank: number;
  player: string;
  name: string;
  tag: string;
  time_ms: number;
  move_count: number;
  assisted: boolean;
  race: string;
}

interface LiveMessage {
  type: "live";
  round: number;
  players: number;
  playing: number;
  cleared: number;
  leaders: Contender[];
  finishers: Contender[];
  moved: number;
  gone: string[];
}

interface MemberChanges {
  organiser: boolean;
}

interface NewClub {
  name: string;
  game: string;
  time_zone?: string;
}

interface NewGhostRace {
  player: string;
}

interface NewName {
  name: string;
}

interface NewOrganiser {
  player: string;
}

interface NewPlayer {
  name: string;
  bot?: boolean;
}

interface NewRace {
  game: string;
  deal?: number | null;
  seats?: number;
  hints?: boolean | null;
  time_limit_s?: number | null;
  grace_s?: number | null;
  public?: boolean;
  bot?: "easy" | "hard" | "medium" | null;
}

interface NewTournament {
  name: string;
  games: string[];
  format?: "knockout" | "points";
  rounds?: number;
  time_limit_s?: number;
  grace_s?: number | null;
  pause_s?: number;
  spectator_delay_s?: number | null;
  starts_at?: number | null;
  public?: boolean;
  club?: string | null;
}

interface Opponent {
  id: string | null;
  name: string;
  tag: string;
  bot: boolean;
  ghost: boolean;
}

interface OwnClub {
  id: string;
  name: string;
  game: string;
  time_zone: string;
  today: ClubToday;
  next_event: TournamentSummary | null;
}

interface OwnEntry {
  rank: number;
  player: string;
  name: string;
  tag: string;
  time_ms: number;
  move_count: number;
  assisted: boolean;
  race: string;
  percentile: number;
}

interface OwnRow {
  rank: number;
  previous_rank: number | null;
  player: string;
  name: string;
  tag: string;
  points: number;
  wins: number;
  time_ms: number;
  out: boolean;
  attendance: "absent" | "left" | "present";
  held: boolean;
  rounds: (number | null)[];
  survived: number | null;
  tie_break: "time" | "wins" | null;
  race: string | null;
}

interface OwnTournaments {
  tournaments: TournamentSummary[];
  now: number;
  past: TournamentSummary[];
  past_total: number;
}

interface PastRace {
  id: string;
  game: string;
  kind: string;
  day: string | null;
  started_at: number;
  seats: number;
  status: "playing" | "resigned" | "timed_out" | "won";
  place: number | null;
  draw: boolean;
  time_ms: number | null;
  home: number;
  move_count: number;
  assisted: boolean;
  held: boolean;
  repeated: boolean;
  kept: boolean;
  deal: number | null;
  club: boolean;
  opponents: Opponent[];
}

interface PastSeason {
  month: string;
  champions: Account[];
  points: number;
}

interface PastSeasons {
  seasons: PastSeason[];
}

interface PatchMessage {
  type: "patch";
  race: Record<string, unknown>;
  players: Record<string, Record<string, unknown>>;
  now: number;
}

interface PeriodRow {
  rank: number;
  player: string;
  name: string;
  tag: string;
  points: number;
  days: number;
  tied: boolean;
}

interface PeriodTable {
  game: string;
  first_day: string;
  last_day: string;
  total: number;
  standings: PeriodRow[];
  you: PeriodRow | null;
  now: number;
}

interface Ping {
  type: "ping";
}

interface Player {
  id: string;
  name: string;
  tag: string;
  bot: boolean;
  ghost: boolean;
  ready: boolean;
  connected: boolean;
  away_since: number | null;
  status: "playing" | "resigned" | "timed_out" | "won";
  forfeited: boolean;
  home: number;
  percent: number;
  move_count: number;
  assisted: boolean;
  held: boolean;
  time_ms: number | null;
  ended_ms: number | null;
  personal_best: boolean;
  place: number | null;
  rating: RatingChange | null;
}

interface PlayerLog {
  id: string;
  name: string;
  log: [number, string][];
}

interface PongMessage {
  type: "pong";
  now: number;
}

interface Profile {
  id: string;
  name: string;
  tag: string;
  streak: number;
  best_streak: number;
  best_times: Record<string, number>;
  ratings: Record<string, Rating>;
  races: Race[];
  unfinished: Race[];
}

interface ProgressMessage {
  type: "progress";
  player: string;
  seq: number;
  home: number;
  reserve_count: number;
  percent: number;
}

interface PublicProfile {
  id: string;
  name: string;
  tag: string;
  ratings: Record<string, Rating>;
  stats: Record<string, GameStats>;
  races: Race[];
  head_to_head: HeadToHead | null;
}

interface Race {
  id: string;
  game: string;
  state: "countdown" | "over" | "running" | "waiting";
  kind: "casual" | "match" | "daily" | "retry" | "heat";
  ranked: boolean;
  public: boolean;
  hints: boolean;
  host: string | null;
  returning_host: string | null;
  day: string | null;
  closes_at: number | null;
  deal: number | null;
  shuffling: boolean;
  verdict: "lost" | "unknown" | "won";
  opening: number;
  rehearsal: boolean;
  seats: number;
  min_players: number;
  time_limit_s: number | null;
  grace_s: number | null;
  starts_at: number | null;
  ends_at: number | null;
  ended_at: number | null;
  ended_by: string | null;
  interrupted: boolean;
  draw: boolean;
  rematch: string | null;
  series: string | null;
  round: number;
  tournament: string | null;
  club: string | null;
  players: Player[];
  queue: Account[];
  removed: string[];
  dropped: string[];
}

interface RaceHistory {
  races: PastRace[];
  next_offset: number | null;
}

interface RaceList {
  races: Race[];
}

interface RaceMessage {
  type: "race";
  race: Race;
  now: number;
}

interface Rating {
  rating: number;
  matches: number;
}

interface RatingChange {
  before: number;
  after: number;
}

interface RatingEntry {
  rank: number;
  player: string;
  name: string;
  tag: string;
  rating: number;
  matches: number;
}

interface Ratings {
  game: string;
  entries: RatingEntry[];
  you: RatingEntry | null;
}

interface Recovery {
  player: Identity | null;
}

interface Refusal {
  type: "error";
  code: "bad_message" | "bad_token" | "forbidden" | "not_found" | "no_such_race" | "race_full" | "not_running" | "illegal_move" | "out_of_sync" | "replaced" | "rate_limited" | "unavailable";
  message: string;
  seq?: number;
  removed?: boolean;
}

interface Replay {
  game: string;
  deal: number;
  players: PlayerLog[];
}

interface Review {
  line: string[];
  winnable_until: number | null;
  win: string[];
  lost_from: number | null;
  better: string | null;
  mistake: boolean | null;
  key_move?: string | null;
}

interface Round {
  game: string;
  starts_at: number;
  ends_at: number;
  over: boolean;
  time_limit_s: number;
  grace_s: number | null;
  spectator_delay_s: number;
  interrupted: boolean;
  replay: boolean;
}

interface Row {
  rank: number;
  player: string;
  name: string;
  tag: string;
}

interface ScreenToken {
  token: string;
}

interface SeasonRow {
  rank: number;
  player: string;
  name: string;
  tag: string;
  points: number;
  played: number;
  wins: number;
  time_ms: number;
  tie_break: "time" | "wins" | null;
}

interface Series {
  id: string;
  game: string;
  rounds: string[];
  standings: SeriesRow[];
}

interface SeriesRow {
  rank: number;
  player: string;
  name: string;
  tag: string;
  bot: boolean;
  points: number;
  wins: number;
  rounds: (number | null)[];
  ghost?: boolean;
}

type ServerMessage = RaceMessage | PatchMessage | BoardMessage | ProgressMessage | HintMessage | AudienceMessage | PongMessage | Refusal;

interface Site {
  version: string;
  games: string[];
  now: number;
  invite_origin: string | null;
  retention_days: number;
  spectator_delay_ms: number;
}

interface Solution {
  boards: Board[];
  verdict: "lost" | "unknown" | "won";
  moves: string[];
}

interface Terms {
  name: string;
  games: string[];
  format: "knockout" | "points";
  rounds: number;
  time_limit_s: number;
  grace_s: number | null;
  pause_s: number;
  spectator_delay_s: number;
  starts_at: number | null;
  public?: boolean;
  club?: string | null;
}

interface Tournament {
  id: string;
  name: string;
  organiser: string | null;
  state: "over" | "running" | "waiting";
  ending: "abandoned" | "cancelled" | "finished" | "overdue" | "too_few" | null;
  round: number;
  total: number;
  games: string[];
  format: "knockout" | "points";
  rounds: number;
  time_limit_s: number;
  grace_s: number | null;
  pause_s: number;
  spectator_delay_s: number;
  starts_at: number | null;
  public: boolean;
  club: string | null;
  cup: boolean;
  ended_at: number | null;
  champions: Account[];
  organisers: Account[];
  paused: boolean;
  next_round_at: number | null;
  next_game: string | null;
  expires_at: number | null;
  latest_round: Round | null;
  heats: string[];
  remaining: number;
  arrivals: Account[];
  standings: TournamentRow[];
}

interface TournamentAnswer {
  id: string;
  name: string;
  organiser: string | null;
  state: "over" | "running" | "waiting";
  ending: "abandoned" | "cancelled" | "finished" | "overdue" | "too_few" | null;
  round: number;
  total: number;
  games: string[];
  format: "knockout" | "points";
  rounds: number;
  time_limit_s: number;
  grace_s: number | null;
  pause_s: number;
  spectator_delay_s: number;
  starts_at: number | null;
  public: boolean;
  club: string | null;
  cup: boolean;
  ended_at: number | null;
  champions: Account[];
  organisers: Account[];
  paused: boolean;
  next_round_at: number | null;
  next_game: string | null;
  expires_at: number | null;
  latest_round: Round | null;
  heats: string[];
  remaining: number;
  arrivals: Account[];
  standings: TournamentRow[];
  you: OwnRow | null;
  organising: boolean;
}

interface TournamentChanges {
  name?: string;
  games?: string[];
  format?: "knockout" | "points";
  rounds?: number;
  time_limit_s?: number;
  grace_s?: number | null;
  pause_s?: number;
  spectator_delay_s?: number | null;
  starts_at?: number | null;
  public?: boolean;
}

interface TournamentList {
  tournaments: TournamentSummary[];
  now: number;
}

interface TournamentMessage {
  type: "tournament";
  tournament: Tournament;
  now: number;
}

interface TournamentRow {
  rank: number;
  previous_rank: number | null;
  player: string;
  name: string;
  tag: string;
  points: number;
  wins: number;
  time_ms: number;
  out: boolean;
  attendance: "absent" | "left" | "present";
  held: boolean;
  rounds: (number | null)[];
  survived: number | null;
  tie_break: "time" | "wins" | null;
}

type TournamentServerMessage = TournamentMessage | YouMessage | LiveMessage | PongMessage | Refusal;

interface TournamentSummary {
  id: string;
  name: string;
  organiser: string | null;
  state: "over" | "running" | "waiting";
  ending: "abandoned" | "cancelled" | "finished" | "overdue" | "too_few" | null;
  round: number;
  total: number;
  games: string[];
  format: "knockout" | "points";
  rounds: number;
  time_limit_s: number;
  grace_s: number | null;
  pause_s: number;
  spectator_delay_s: number;
  starts_at: number | null;
  public: boolean;
  club: string | null;
  cup: boolean;
  ended_at: number | null;
  champions: Account[];
}

interface TryAgain {
  player: string;
  move_count: number;
}

interface UnfinishedEntry {
  player: string;
  name: string;
  tag: string;
  home: number;
}

interface Weekly {
  id: string;
  name: string;
  weekday: number;
  time: string;
  starts_at: number;
  tournament: string;
  terms: Terms;
}

interface Working {
  ahead: number;
}

interface YouMessage {
  type: "you";
  you: OwnRow | null;
  organising: boolean;
  removed: boolean;
  now: number;
}
