// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// Written by `make types` from /api/openapi.json. Do not edit.
type ArenaServerMessage =
  ArenaMessage | ArenaTableMessage | ArenaYouMessage | LiveMessage | PongMessage | Refusal;
type ErrorCode =
  | "bad_message"
  | "bad_token"
  | "forbidden"
  | "illegal_move"
  | "no_such_race"
  | "not_found"
  | "not_running"
  | "out_of_sync"
  | "race_full"
  | "rate_limited"
  | "replaced"
  | "unavailable";
type ClientMessage =
  | Join
  | Watch
  | Move
  | Ping
  | Ready
  | Unready
  | AskHint
  | Pause
  | Resume
  | Resign
  | End
  | React
  | Start
  | Kick
  | AddBot
  | Configure;
type FollowerMessage = Follow | PagePing;
type InboxServerMessage = ListeningMessage | InboxMessage | RoundMessage | ClubMessage | PongMessage | Refusal;
type ListenerMessage = Listen | Ping;
type ServerMessage =
  | RaceMessage
  | PatchMessage
  | BoardMessage
  | ProgressMessage
  | HintMessage
  | AudienceMessage
  | ReactionMessage
  | PongMessage
  | Refusal;
type TournamentServerMessage =
  TournamentMessage | YouMessage | LiveMessage | RollMessage | PongMessage | Refusal;

interface Saratoga {
  [k: string]: unknown;
}
interface Account {
  id: string;
  name: string;
  tag: string;
}
interface Acquaintance {
  clubmate: boolean;
  game: string;
  generated_name: boolean;
  id: string;
  name: string;
  tag: string;
}
interface Activity {
  arena: Glance | null;
  played: {
    [k: string]: "lost" | "playing" | "won";
  };
  waiting: {
    [k: string]: number;
  };
}
interface Glance {
  game: string;
  players: number;
}
interface AddBot {
  grow?: boolean;
  pace: "easy" | "hard" | "medium";
  type: "add_bot";
}
interface AddedTime {
  added_s: number;
}
interface ArenaAnswer {
  closes_at: number | null;
  day: string;
  ends_at: number | null;
  game: string;
  last: LastRound | null;
  next_game: string;
  now: number;
  players: number;
  race: string | null;
  result: ArenaResult | null;
  round: number;
  round_s: number;
  standings: ArenaRow[];
  starts_at: number | null;
  total: number;
  you: ArenaRow | null;
}
interface LastRound {
  ended_at: number;
  game: string;
  interrupted: boolean;
  players: number;
  results: ArenaResult[];
  round: number;
}
interface ArenaResult {
  goal: number;
  held: boolean;
  home: number;
  name: string;
  player: string;
  points: number;
  race: string;
  rank: number;
  tag: string;
  time_ms: number | null;
}
interface ArenaRow {
  name: string;
  player: string;
  points: number;
  rank: number;
  tag: string;
}
interface ArenaMessage {
  closes_at: number | null;
  ends_at: number | null;
  game: string;
  next_game: string;
  now: number;
  players: number;
  round: number;
  round_s: number;
  starts_at: number | null;
  type: "arena";
}
interface ArenaTableMessage {
  day: string;
  last: LastRound | null;
  standings: ArenaRow[];
  total: number;
  type: "table";
}
interface ArenaYouMessage {
  result: ArenaResult | null;
  type: "you";
  you: ArenaRow | null;
}
interface LiveMessage {
  cleared: number;
  finishers: Contender[];
  gone: string[];
  leaders: Contender[];
  moved: number;
  players: number;
  playing: number;
  round: number;
  type: "live";
}
interface Contender {
  goal: number;
  handicap?: number | null;
  home: number;
  name: string;
  percent: number;
  player: string;
  race: string;
  status: "playing" | "resigned" | "timed_out" | "won";
  tag: string;
  team?: string | null;
  time_ms: number | null;
}
interface PongMessage {
  now: number;
  type: "pong";
}
interface Refusal {
  code: ErrorCode;
  key: string;
  message: string;
  removed?: boolean;
  seq?: number;
  signed_out?: boolean;
  type: "error";
  values: {
    [k: string]: string | number;
  };
}
interface Arrival {
  id: string;
  name: string;
  tag: string;
  team: string | null;
}
interface AskHint {
  type: "hint";
}
interface AudienceMessage {
  count: number;
  type: "audience";
}
interface BlockList {
  blocked: BlockedPlayer[];
}
interface BlockedPlayer {
  at: number;
  generated_name: boolean;
  id: string;
  name: string;
  tag: string;
}
interface Board {
  base: string;
  can_finish: boolean;
  can_undo: boolean;
  cells?: (string | null)[];
  columns: string[][];
  completed?: string[];
  face_down?: number[];
  foundations: (string | null)[];
  redeals?: number;
  reserve_count: number;
  reserve_top: string | null;
  slots?: (string | null)[];
  stock_count: number;
  stock_top?: string | null;
  waste: string[];
  waste_count: number;
}
interface BoardMessage {
  board: Board;
  percent: number;
  player: string;
  seq: number;
  type: "board";
}
interface Boards {
  boards: Board[];
}
interface Calendar {
  days: CalendarDay[];
  game: string;
  goal: number;
  month: string;
  now: number;
  playing: {
    [k: string]: string;
  };
  unranked: {
    [k: string]: DayResult;
  };
}
interface CalendarDay {
  closed: boolean;
  day: string;
  result: DayResult | null;
}
interface DayResult {
  home: number;
  time_ms: number | null;
}
interface Chart {
  goal: number;
  players: ChartLine[];
}
interface ChartLine {
  id: string;
  percents: [number, number][];
  points: [number, number][];
}
interface Join {
  patches?: boolean;
  tab?: string | null;
  takeover?: boolean;
  token: string;
  type: "join";
}
interface Watch {
  token?: string | null;
  type: "watch";
}
interface Move {
  move: string;
  seq: number;
  type: "move";
}
interface Ping {
  type: "ping";
}
interface Ready {
  type: "ready";
}
interface Unready {
  type: "unready";
}
interface Pause {
  since?: number | null;
  type: "pause";
}
interface Resume {
  since?: number | null;
  type: "resume";
}
interface Resign {
  type: "resign";
}
interface End {
  type: "end";
}
interface React {
  reaction: "good_game" | "good_luck" | "hello" | "thanks" | "well_played";
  type: "react";
}
interface Start {
  type: "start";
}
interface Kick {
  player: string;
  type: "kick";
}
interface Configure {
  grace_s?: number | null;
  public?: boolean | null;
  seats?: number | null;
  type: "configure";
}
interface ClubChanges {
  difficulty?: "easy" | "hard" | "medium" | null;
  game?: string | null;
  generated_names?: boolean | null;
  name?: string | null;
  notice?: string | null;
  time_zone?: string | null;
}
interface ClubFile {
  id: string;
  members: number;
  name: string;
  organisers: Account[];
}
interface ClubInvitation {
  game: string;
  generated_names: boolean;
  id: string;
  name: string;
  size: number;
}
interface ClubInvite {
  invite: string;
}
interface ClubList {
  clubs: OwnClub[];
  now: number;
}
interface OwnClub {
  game: string;
  id: string;
  name: string;
  next_event: TournamentSummary | null;
  notice?: string;
  time_zone: string;
  today: ClubToday;
}
interface TournamentSummary {
  champions: Account[];
  club: string | null;
  cup: boolean;
  difficulty: "easy" | "hard" | "medium" | null;
  ended_at: number | null;
  ending: "abandoned" | "cancelled" | "finished" | "overdue" | "too_few" | null;
  format: "knockout" | "points" | "relaxed";
  games: string[];
  generated_names: boolean;
  grace_s: number | null;
  handicaps: boolean;
  hints: boolean;
  id: string;
  name: string;
  organiser: string | null;
  pause_s: number;
  public: boolean;
  round: number;
  rounds: number;
  scores_only: boolean;
  spectator_delay_s: number;
  starts_at: number | null;
  state: "over" | "running" | "waiting";
  team_choice: boolean;
  teams: string[] | null;
  time_limit_s: number;
  total: number;
  winning_teams: string[];
}
interface ClubToday {
  attempt: string | null;
  closes_at: number;
  day: string;
  difficulty: "easy" | "hard" | "medium" | null;
  game: string;
  next_deal_at: number;
  played: "lost" | "playing" | "won" | null;
}
interface ClubMember {
  joined_at: number;
  name: string;
  organiser: boolean;
  player: string;
  tag: string;
}
interface ClubMessage {
  club: string;
  news: number | null;
  type: "club";
}
interface ClubSeason {
  days: string[];
  month: string;
  over: boolean;
  standings: SeasonRow[];
  total: number;
  you: SeasonRow | null;
}
interface SeasonRow {
  name: string;
  played: number;
  player: string;
  points: number;
  rank: number;
  tag: string;
  tie_break: "time" | "wins" | null;
  time_ms: number;
  wins: number;
}
interface ClubTournaments {
  past: TournamentSummary[];
  past_total: number;
  upcoming: TournamentSummary[];
  weekly: Weekly[];
}
interface Weekly {
  id: string;
  name: string;
  starts_at: number;
  terms: Terms;
  time: string;
  tournament: string;
  weekday: number;
}
interface Terms {
  club: string | null;
  difficulty: "easy" | "hard" | "medium" | null;
  format: "knockout" | "points" | "relaxed";
  games: string[];
  generated_names: boolean;
  grace_s: number | null;
  handicaps: boolean;
  hints: boolean;
  name: string;
  pause_s: number;
  public: boolean;
  rounds: number;
  scores_only: boolean;
  spectator_delay_s: number;
  starts_at: number | null;
  team_choice: boolean;
  teams: string[] | null;
  time_limit_s: number;
}
interface Club {
  created_at: number;
  difficulty: "easy" | "hard" | "medium" | null;
  game: string;
  generated_names: boolean;
  id: string;
  invite: string | null;
  members: ClubMember[];
  name: string;
  news: number;
  notice: string;
  now: number;
  time_zone: string;
  today: ClubToday;
}
interface Correction {
  at: number;
  name: string;
  player: string;
  points: number;
  reason: string;
  round: number;
  tag: string;
  was: number | null;
}
interface Created {
  id: string;
}
interface CreatedClub {
  id: string;
  invite: string;
}
interface CredentialEntry {
  created_at: number;
  id: string;
  kind: "code" | "passkey";
  name: string;
  used_at: number | null;
}
interface CredentialList {
  credentials: CredentialEntry[];
}
interface DeviceLink {
  code: string;
  expires_at: number;
  qr: string;
  url: string;
}
interface Done {
  [k: string]: never;
}
interface EntrantChanges {
  team: string;
}
interface Evidence {
  club: ClubFile | null;
  player: PlayerFile | null;
  races: RaceFile[];
  tournament: TournamentFile | null;
  yours: boolean;
}
interface PlayerFile {
  banned: boolean;
  established: boolean;
  generated_name: string;
  id: string;
  moderator: boolean;
  name: string;
  name_locked: boolean;
  races: number;
  related: RelatedAccount[];
  related_total: number;
  since: number | null;
  tag: string;
}
interface RelatedAccount {
  banned: boolean;
  id: string;
  name: string;
  shares: "device" | "network";
  tag: string;
}
interface RaceFile {
  day: string | null;
  expired: boolean;
  game: string;
  goal: number;
  id: string;
  kind: string;
  open_day: boolean;
  results: ResultFile[];
  starts_at: number | null;
}
interface ResultFile {
  assisted: boolean;
  findings: Finding[];
  home: number;
  id: string;
  move_count: number;
  name: string;
  ruling: "counts" | "held" | "struck" | null;
  status: "playing" | "resigned" | "timed_out" | "won";
  tag: string;
  time_ms: number | null;
}
interface Finding {
  race: string | null;
  reason: string;
  text: string;
}
interface TournamentFile {
  id: string;
  name: string;
  organisers: Account[];
  players: number;
  state: "over" | "running" | "waiting";
}
interface EvidenceReplay {
  players: PlayedGame[];
  race: Race;
}
interface PlayedGame {
  id: string;
  log: [number, string][];
  percents: [number, number][];
}
interface Race {
  arena_round: number | null;
  closes_at: number | null;
  club: string | null;
  day: string | null;
  deal: number | null;
  difficulty: "easy" | "hard" | "medium" | null;
  draw: boolean;
  dropped: string[];
  ended_at: number | null;
  ended_by: string | null;
  ends_at: number | null;
  game: string;
  generated_names: boolean;
  goal: number;
  grace_s: number | null;
  hints: boolean;
  host: string | null;
  id: string;
  interrupted: boolean;
  kind: "casual" | "match" | "daily" | "retry" | "heat" | "arena" | "ladder" | "challenge";
  min_players: number;
  open_until: number | null;
  opening: number;
  pausable: boolean;
  paused_at: number | null;
  players: Player[];
  public: boolean;
  queue: Account[];
  ranked: boolean;
  rehearsal: boolean;
  relaxed: boolean;
  rematch: string | null;
  removed: string[];
  returning_host: string | null;
  round: number;
  rung: Rung | null;
  scores_only: boolean;
  seats: number;
  series: string | null;
  shuffling: boolean;
  spectator_delay_ms: number | null;
  starts_at: number | null;
  state: "countdown" | "over" | "running" | "waiting";
  time_limit_s: number | null;
  tournament: string | null;
  verdict: "lost" | "unknown" | "won";
}
interface Player {
  appealed: boolean;
  assisted: boolean;
  away_since: number | null;
  bot: boolean;
  checking: boolean;
  connected: boolean;
  ended_ms: number | null;
  established: boolean;
  forfeited: boolean;
  ghost: boolean;
  handicap: number | null;
  held: boolean;
  home: number;
  id: string;
  move_count: number;
  name: string;
  offset_ms: number | null;
  paused: boolean;
  percent: number;
  personal_best: boolean;
  place: number | null;
  rating: RatingChange | null;
  ready: boolean;
  ruled: boolean;
  status: "playing" | "resigned" | "timed_out" | "won";
  tag: string;
  time_ms: number | null;
}
interface RatingChange {
  after: number;
  before: number;
  limited: "deleted" | "new" | "related" | null;
  provisional: boolean;
  refunded: boolean;
}
interface Rung {
  after?: number | null;
  if_lost: number;
  if_won: number;
  level: number;
}
interface ExportedGame {
  deal: number;
  game: string;
  log: [number, string][] | null;
  offline: boolean;
  paused: boolean;
  race: string;
  started_at: number;
  status: "playing" | "resigned" | "timed_out" | "won";
  time_ms: number | null;
}
interface Failure {
  code: ErrorCode;
  key: string;
  message: string;
  signed_out?: boolean;
  values: {
    [k: string]: string | number;
  };
}
interface Follow {
  live?: boolean;
  token?: string | null;
  type: "watch";
}
interface PagePing {
  in_view?: boolean;
  type: "ping";
}
interface GameStats {
  average_ms: number | null;
  best_ms: number | null;
  best_new_ms: number | null;
  best_repeated_ms: number | null;
  played: number;
  ratings: [number, number][];
  recent_ms: number[];
  won: number;
}
interface GamesFile {
  games: ExportedGame[];
  player: Account;
  saratoga_games: number;
}
interface GhostEntry {
  beat: boolean;
  home: number;
  name: string;
  player: string;
  rank: number;
  tag: string;
  time_ms: number | null;
}
interface GhostLink {
  game: string;
  race: string;
  total: number;
}
interface GhostLinks {
  links: GhostLink[];
}
interface GhostTable {
  entries: GhostEntry[];
  goal: number;
  total: number;
}
interface GradedDeals {
  easy: number[];
  hard: number[];
  medium: number[];
}
interface Grounds {
  reason?: string;
}
interface HeadToHead {
  drawn: number;
  lost: number;
  won: number;
}
interface Health {
  status: string;
}
interface HereNow {
  players: Acquaintance[];
}
interface HintMessage {
  key: string;
  move: string | null;
  reason: string;
  seq: number;
  type: "hint";
  values: {
    [k: string]: string | number;
  };
}
interface HistogramBar {
  count: number;
  from_ms: number;
  to_ms: number | null;
}
interface Identity {
  id: string;
  name: string;
  tag: string;
  token: string;
}
interface ImposedName {
  name: string;
  reason?: string;
}
interface InboxMessage {
  challenge: Notice | null;
  stamp: string;
  type: "inbox";
  unread: number;
}
interface Notice {
  at: number;
  club?: string | null;
  club_name?: string | null;
  game?: string | null;
  id: string;
  kind: string;
  name?: string | null;
  outcome?: string | null;
  player?: string | null;
  race?: string | null;
  read?: boolean;
  starts_at?: number | null;
  tag?: string | null;
  tournament?: string | null;
  tournament_name?: string | null;
  until?: number | null;
}
interface ListeningMessage {
  now: number;
  type: "listening";
}
interface RoundMessage {
  round: RoundCall | null;
  tournament: string;
  type: "round";
}
interface RoundCall {
  name: string;
  number: number;
  race: string;
  starts_at: number;
}
interface Inbox {
  notices: Notice[];
  now: number;
}
interface JoinApproval {
  entered: boolean;
}
interface JoinClub {
  invite?: string;
}
interface JoinRequestList {
  requests: JoinRequest[];
}
interface JoinRequest {
  at: number;
  name: string;
  namesakes: Account[];
  player: string;
  removed: boolean;
  tag: string;
  tournament: string;
}
interface JoinTournament {
  team?: string | null;
}
interface Leaderboard {
  attempt: string | null;
  closes_at: number;
  day: string;
  deal: number | null;
  entries: LeaderboardEntry[];
  game: string;
  goal: number;
  histogram: HistogramBar[];
  next_deal_at: number;
  now: number;
  total: number;
  unfinished: UnfinishedEntry[];
  unfinished_total: number;
  you: OwnEntry | null;
  your_unfinished: UnfinishedEntry | null;
}
interface LeaderboardEntry {
  assisted: boolean;
  established: boolean;
  move_count: number;
  name: string;
  player: string;
  race: string;
  rank: number;
  tag: string;
  time_ms: number;
}
interface UnfinishedEntry {
  established: boolean;
  home: number;
  name: string;
  player: string;
  tag: string;
}
interface OwnEntry {
  assisted: boolean;
  established: boolean;
  move_count: number;
  name: string;
  percentile: number;
  player: string;
  race: string;
  rank: number;
  tag: string;
  time_ms: number;
}
interface LeagueChanges {
  best?: number | null;
  first_day?: string;
  last_day?: string;
  name?: string;
}
interface LeagueList {
  leagues: LeagueSummary[];
}
interface LeagueSummary {
  best: number | null;
  first_day: string;
  id: string;
  last_day: string;
  name: string;
  over: boolean;
}
interface LeagueResult {
  counted: boolean;
  day: string;
  name: string;
  points: number | null;
  tournament: string;
}
interface LeagueResults {
  points: number;
  results: LeagueResult[];
}
interface LeagueRow {
  name: string;
  played: number;
  player: string;
  points: number;
  rank: number;
  tag: string;
}
interface League {
  best: number | null;
  first_day: string;
  id: string;
  last_day: string;
  name: string;
  over: boolean;
  running: number;
  standings: LeagueRow[];
  total: number;
  tournaments: number;
  you: LeagueRow | null;
}
interface Level {
  level: number;
  races: number;
}
interface Levels {
  levels: {
    [k: string]: Level;
  };
}
interface Listen {
  club?: string | null;
  token: string;
  tournament?: string | null;
  type: "listen";
}
interface LogEntry {
  about: string;
  action:
    | "allow-rename"
    | "ban"
    | "cancel-tournament"
    | "delete-club"
    | "dismiss"
    | "grant"
    | "reinstate"
    | "rename"
    | "rename-club"
    | "rename-tournament"
    | "revoke"
    | "strike"
    | "unban"
    | "waive";
  at: number;
  by: string;
  by_name: string;
  name: string;
  new_name: string;
  reason: string;
  target: string;
}
interface LogPage {
  entries: LogEntry[];
  total: number;
}
interface MemberChanges {
  name?: string | null;
  organiser?: boolean;
}
interface MemberRecord {
  dailies: number;
  joined_at: number;
  last_played_at: number | null;
  name: string;
  organiser: boolean;
  player: string;
  tag: string;
  tournaments: number;
}
interface MergePreview {
  into: MemberRecord | null;
  member: MemberRecord;
  name: string | null;
}
interface MergeWish {
  into: string;
}
interface MoveOffer {
  club_name: string;
  into: MemberRecord | null;
  member: MemberRecord;
  name: string | null;
}
interface MovedAway {
  moved_at: number | null;
}
interface NameCheck {
  taken: boolean;
}
interface NameToCheck {
  invite?: string;
  name: string;
}
interface NewChallenge {
  game: string;
  generated_names?: boolean;
  player: string;
}
interface NewClub {
  difficulty?: "easy" | "hard" | "medium" | null;
  game: string;
  generated_names?: boolean;
  name: string;
  time_zone?: string;
}
interface NewCorrection {
  points: number;
  reason: string;
}
interface NewGhostRace {
  player: string;
}
interface NewLeague {
  best?: number | null;
  first_day: string;
  last_day: string;
  name: string;
}
interface NewName {
  name: string;
}
interface NewOrganiser {
  player: string;
}
interface NewPasskey {
  attestation: string;
  challenge: string;
  client_data: string;
  id: string;
  name?: string;
}
interface NewPlayer {
  bot?: boolean;
  name: string;
}
interface NewPreferences {
  no_challenges?: boolean | null;
  unseen?: boolean | null;
}
interface NewRace {
  bot?: "easy" | "hard" | "medium" | null;
  deal?: number | null;
  difficulty?: "easy" | "hard" | "medium" | null;
  game: string;
  grace_s?: number | null;
  hints?: boolean | null;
  public?: boolean;
  seats?: number;
  time_limit_s?: number | null;
}
interface NewReport {
  club?: string | null;
  invite?: string;
  player?: string | null;
  race?: string | null;
  reason: "cheating" | "name" | "other" | "spam";
  text?: string | null;
  tournament?: string | null;
}
interface NewRuling {
  player?: string | null;
  reason?: string;
  seen?: "counts" | "held" | "struck" | null;
}
interface NewToken {
  token: string;
}
interface NewTournament {
  club?: string | null;
  difficulty?: "easy" | "hard" | "medium" | null;
  format?: "knockout" | "points" | "relaxed";
  games: string[];
  generated_names?: boolean;
  grace_s?: number | null;
  handicaps?: boolean;
  hints?: boolean;
  name: string;
  pause_s?: number;
  public?: boolean;
  rounds?: number;
  scores_only?: boolean | null;
  spectator_delay_s?: number | null;
  starts_at?: number | null;
  team_choice?: boolean;
  teams?: string[] | null;
  time_limit_s?: number | null;
}
interface NewVoid {
  reason: string;
}
interface OfflineGame {
  deal: number;
  ended_at: number;
  ended_ms: number;
  game: string;
  id: string;
  log: [number, string][];
  paused?: boolean;
}
interface OfflineGames {
  games: OfflineGame[];
  sent_at: number;
}
interface OfflineResult {
  error?: Failure | null;
  outcome: "entered" | "known" | "refused";
  race?: string | null;
}
interface OfflineResults {
  results: OfflineResult[];
}
interface Opponent {
  bot: boolean;
  ghost: boolean;
  id: string | null;
  name: string;
  tag: string;
}
interface OwnJoinRequest {
  generated_names: boolean;
  name: string | null;
  state: "admitted" | "closed" | "declined" | "none" | "waiting";
}
interface OwnRow {
  attendance: "absent" | "left" | "present";
  handicap: number | null;
  held: boolean;
  name: string;
  out: boolean;
  player: string;
  points: number;
  previous_rank: number | null;
  race: string | null;
  rank: number;
  reviewed_race: string | null;
  rounds: (number | null)[];
  survived: number | null;
  tag: string;
  team: string | null;
  tie_break: "time" | "wins" | null;
  time_ms: number;
  wins: number;
}
interface OwnTournaments {
  now: number;
  past: TournamentSummary[];
  past_total: number;
  tournaments: TournamentSummary[];
}
interface PasskeyChallenge {
  challenge: string;
  existing: string[];
  rp_id: string;
}
interface PasskeyProof {
  authenticator_data: string;
  challenge: string;
  client_data: string;
  id: string;
  player: string;
  signature: string;
}
interface PastRace {
  assisted: boolean;
  club: boolean;
  day: string | null;
  deal: number | null;
  draw: boolean;
  game: string;
  goal: number;
  held: boolean;
  home: number;
  id: string;
  kept: boolean;
  kind: string;
  move_count: number;
  offline: boolean;
  opponents: Opponent[];
  paused: boolean;
  place: number | null;
  repeated: boolean;
  seats: number;
  started_at: number;
  status: "playing" | "resigned" | "timed_out" | "won";
  struck: boolean;
  time_ms: number | null;
}
interface PastSeason {
  champions: Account[];
  month: string;
  points: number;
}
interface PastSeasons {
  seasons: PastSeason[];
}
interface PatchMessage {
  now: number;
  players: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
  race: {
    [k: string]: unknown;
  };
  type: "patch";
}
interface PeriodRow {
  days: number;
  established: boolean;
  name: string;
  player: string;
  points: number;
  rank: number;
  tag: string;
  tied: boolean;
}
interface PeriodTable {
  first_day: string;
  game: string;
  last_day: string;
  now: number;
  standings: PeriodRow[];
  total: number;
  you: PeriodRow | null;
}
interface PlayerLog {
  id: string;
  log: [number, string][];
  name: string;
}
interface Preferences {
  no_challenges: boolean;
  unseen: boolean;
}
interface Profile {
  best_streak: number;
  best_times: {
    [k: string]: number;
  };
  established: boolean;
  id: string;
  moderator: boolean;
  name: string;
  name_locked: boolean;
  races: Race[];
  ratings: {
    [k: string]: Rating;
  };
  streak: number;
  tag: string;
  unfinished: Race[];
}
interface Rating {
  matches: number;
  provisional: boolean;
  rating: number;
}
interface ProgressMessage {
  goal: number;
  home: number;
  percent: number;
  player: string;
  reserve_count: number;
  seq: number;
  type: "progress";
}
interface PublicProfile {
  established: boolean;
  head_to_head: HeadToHead | null;
  id: string;
  name: string;
  races: Race[];
  ratings: {
    [k: string]: Rating;
  };
  stats: {
    [k: string]: GameStats;
  };
  tag: string;
}
interface QueueItem {
  appealed: boolean;
  at: number;
  club: string | null;
  evidence: Evidence;
  id: string;
  kind: "flag" | "held" | "report";
  player: string | null;
  race: string | null;
  reasons: string[];
  reported_names: {
    [k: string]: string[];
  };
  reporters: number;
  reports: Report[];
  tournament: string | null;
}
interface Report {
  at: number;
  by: Account;
  reasons: ("cheating" | "name" | "other" | "spam")[];
  text: string;
}
interface QueuePage {
  items: QueueItem[];
  totals: {
    [k: string]: number;
  };
}
interface RaceHistory {
  next_offset: number | null;
  races: PastRace[];
}
interface RaceList {
  races: Race[];
}
interface RaceMessage {
  now: number;
  race: Race;
  type: "race";
}
interface RatingEntry {
  established: boolean;
  matches: number;
  name: string;
  player: string;
  provisional: boolean;
  rank: number;
  rating: number;
  tag: string;
}
interface Ratings {
  entries: RatingEntry[];
  game: string;
  you: RatingEntry | null;
}
interface ReactionMessage {
  player: string;
  reaction: string;
  type: "reaction";
}
interface Recording {
  goal: number;
  player: string;
  progress: [number, number, number][];
}
interface Recovery {
  player: Identity | null;
  signed_out?: boolean;
}
interface RecoveryCode {
  code: string;
  id: string;
}
interface Replay {
  deal: number;
  game: string;
  players: PlayerLog[];
}
interface Review {
  better: string | null;
  key_move?: string | null;
  line: string[];
  lost_from: number | null;
  mistake: boolean | null;
  win: string[];
  winnable_until: number | null;
}
interface RollEntry {
  name: string;
  player: string;
  sitting_out: boolean;
  status: "away" | "here" | "not_joined" | "private";
  tag: string;
}
interface RollMessage {
  gone: string[];
  people: RollEntry[];
  type: "roll";
  whole: boolean;
}
interface Round {
  added_s: number;
  difficulty: "easy" | "hard" | "medium" | null;
  ends_at: number;
  game: string;
  grace_s: number | null;
  hints: boolean;
  interrupted: boolean;
  over: boolean;
  replay: boolean;
  scores_only: boolean;
  spectator_delay_s: number;
  starts_at: number;
  time_limit_s: number;
  voided: boolean;
}
interface ScreenToken {
  token: string;
}
interface SearchHit {
  id: string;
  kind: "club" | "player" | "race" | "tournament";
  name: string;
  tag: string;
}
interface SearchPage {
  cursor: string | null;
  matches: SearchHit[];
}
interface Series {
  game: string;
  id: string;
  rounds: string[];
  standings: SeriesRow[];
}
interface SeriesRow {
  bot: boolean;
  ghost?: boolean;
  name: string;
  player: string;
  points: number;
  rank: number;
  rounds: (number | null)[];
  tag: string;
  wins: number;
}
interface SignInOptions {
  passkey_origin: string | null;
}
interface SignOut {
  keep?: string[];
  token?: string | null;
}
interface SignedIn {
  credential: string;
  id: string;
  name: string;
  tag: string;
  token: string;
}
interface Site {
  arena: boolean;
  games: string[];
  invite_origin: string | null;
  now: number;
  retention_days: number;
  spectator_delay_ms: number;
  time_limits: {
    [k: string]: TimeLimits;
  };
  version: string;
}
interface TimeLimits {
  race_s: number;
  round_s: number;
}
interface Solution {
  boards: Board[];
  moves: string[];
  verdict: "lost" | "unknown" | "won";
}
interface TeamStanding {
  points: number;
  rank: number;
  rounds: (number | null)[];
  size: number;
  team: string;
}
interface TournamentAnswer {
  arrivals: Arrival[];
  champion_count: number;
  champions: Account[];
  club: string | null;
  club_generated_names: boolean;
  corrections: Correction[];
  cup: boolean;
  difficulty: "easy" | "hard" | "medium" | null;
  ended_at: number | null;
  ending: "abandoned" | "cancelled" | "finished" | "overdue" | "too_few" | null;
  expires_at: number | null;
  format: "knockout" | "points" | "relaxed";
  games: string[];
  generated_names: boolean;
  grace_s: number | null;
  handicaps: boolean;
  heats: string[];
  hints: boolean;
  id: string;
  latest_round: Round | null;
  name: string;
  next_game: string | null;
  next_round_at: number | null;
  organiser: string | null;
  organisers: Account[];
  organising: boolean;
  pause_s: number;
  paused: boolean;
  public: boolean;
  remaining: number;
  round: number;
  rounds: number;
  scores_only: boolean;
  spectator_delay_s: number;
  standings: TournamentRow[];
  starts_at: number | null;
  state: "over" | "running" | "waiting";
  team_choice: boolean;
  team_standings: TeamStanding[];
  teams: string[] | null;
  time_limit_s: number;
  total: number;
  voided: Void[];
  winning_teams: string[];
  you: OwnRow | null;
}
interface TournamentRow {
  attendance: "absent" | "left" | "present";
  handicap: number | null;
  held: boolean;
  name: string;
  out: boolean;
  player: string;
  points: number;
  previous_rank: number | null;
  rank: number;
  rounds: (number | null)[];
  survived: number | null;
  tag: string;
  team: string | null;
  tie_break: "time" | "wins" | null;
  time_ms: number;
  wins: number;
}
interface Void {
  at: number;
  reason: string;
  replayed: boolean;
  round: number;
}
interface TournamentChanges {
  difficulty?: "easy" | "hard" | "medium" | null;
  format?: "knockout" | "points" | "relaxed";
  games?: string[];
  generated_names?: boolean;
  grace_s?: number | null;
  handicaps?: boolean;
  hints?: boolean;
  name?: string;
  pause_s?: number;
  public?: boolean;
  rounds?: number;
  scores_only?: boolean | null;
  spectator_delay_s?: number | null;
  starts_at?: number | null;
  team_choice?: boolean;
  teams?: string[] | null;
  time_limit_s?: number | null;
}
interface TournamentList {
  now: number;
  tournaments: TournamentSummary[];
}
interface TournamentMessage {
  now: number;
  tournament: Tournament;
  type: "tournament";
}
interface Tournament {
  arrivals: Arrival[];
  champion_count: number;
  champions: Account[];
  club: string | null;
  club_generated_names: boolean;
  corrections: Correction[];
  cup: boolean;
  difficulty: "easy" | "hard" | "medium" | null;
  ended_at: number | null;
  ending: "abandoned" | "cancelled" | "finished" | "overdue" | "too_few" | null;
  expires_at: number | null;
  format: "knockout" | "points" | "relaxed";
  games: string[];
  generated_names: boolean;
  grace_s: number | null;
  handicaps: boolean;
  heats: string[];
  hints: boolean;
  id: string;
  latest_round: Round | null;
  name: string;
  next_game: string | null;
  next_round_at: number | null;
  organiser: string | null;
  organisers: Account[];
  pause_s: number;
  paused: boolean;
  public: boolean;
  remaining: number;
  round: number;
  rounds: number;
  scores_only: boolean;
  spectator_delay_s: number;
  standings: TournamentRow[];
  starts_at: number | null;
  state: "over" | "running" | "waiting";
  team_choice: boolean;
  team_standings: TeamStanding[];
  teams: string[] | null;
  time_limit_s: number;
  total: number;
  voided: Void[];
  winning_teams: string[];
}
interface YouMessage {
  now: number;
  organising: boolean;
  removed: boolean;
  type: "you";
  you: OwnRow | null;
}
interface TryAgain {
  move_count: number;
  player: string;
}
interface TypedCode {
  code: string;
}
interface Working {
  ahead: number;
}
