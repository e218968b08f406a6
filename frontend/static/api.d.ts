// The API's replies. Do not edit: `python -m tests.frontend.make_types` writes this file.

interface Absentee {
  player: string;
  player_id: string;
}

interface Access {
  has_password: boolean;
  recovery_code_made_at: string | null;
  email: string | null;
  pending_email: string | null;
  providers: Provider[];
  next_rename_at: string | null;
}

interface Account {
  player: Player;
  token: string | null;
}

interface AccuracyPoint {
  game: string;
  suits: number;
  begun_at: string;
  accuracy: number;
  mistakes: Record<string, number> | null;
}

interface AccuracyTrend {
  entries: AccuracyPoint[];
}

interface Analysis {
  status: "none" | "waiting" | "running" | "done" | "failed";
  hint: Hint | null;
  chance: number | null;
  verdict: "winnable" | "lost" | "unknown" | null;
  line: string[] | null;
}

interface Appearance {
  contest: Contest;
  game: string;
  replay: boolean;
  suits: number;
  status: "playing" | "won" | "resigned" | "expired";
  held: boolean;
  voided: boolean;
  elapsed_ms: number;
  move_count: number;
  runs: number;
  place: number | null;
  begun_at: string;
}

interface Attempt {
  rank: number | null;
  player: string;
  player_id: string;
  bot: boolean;
  game: string | null;
  status: "waiting" | "playing" | "won" | "resigned" | "expired";
  elapsed_ms: number;
  move_count: number;
  undo_count: number;
  runs: number;
  face_down: number;
  looked_ahead: boolean;
  demoted: boolean;
  held: boolean;
  voided: boolean;
  streak: number;
}

interface Block {
  id: string;
  username: string;
  bot: boolean;
  guest: boolean;
  blocked_at: string;
}

interface BlockPage {
  count: number;
  next: string | null;
  entries: Block[];
}

interface Call {
  id: string;
  url: string;
  news: string;
  starts_at: string | null;
  before: string | null;
}

interface Challenge {
  winner: string | null;
  winner_held: boolean;
  decided: string | null;
  forfeit: string | null;
  id: string;
  url: string;
  mode: "race" | "async";
  status: "open" | "running" | "finished" | "cancelled";
  deal: Deal;
  seats: number;
  undo: boolean;
  time_limit: number | null;
  starts_at: string | null;
  closes_at: string | null;
  standings: Standing[];
  outcome: Outcome | null;
  verdict_titles: VerdictTitles | null;
  origin: "link" | "game" | "pairing" | "computer" | "rematch";
  ranked: boolean;
  rated: boolean;
  listed: boolean;
  host: string | null;
  invited: Absentee[];
  declined: Absentee[];
  dropped: Absentee[];
  removed: Absentee[];
  struck: Absentee[];
  cancellation: "left" | "declined" | "not_begun" | null;
  cancels_at: string | null;
  rematch: string | null;
  created_at: string;
  now: string;
}

interface ChallengeMessage {
  type: "challenge";
  challenge: Challenge;
}

interface ChallengePage {
  count: number;
  next: string | null;
  entries: Challenge[];
}

interface Choice {
  start: number;
  end: number;
  ending: "turn" | "deal" | "win" | "stop";
  undone: boolean;
  best: number;
  played: number;
  cost: number;
  luck: number;
  difficulty: number;
}

interface Club {
  id: string;
  name: string;
  code: string;
  url: string;
  invitation: string;
  members: Member[];
  removed: Removed[];
  created_at: string;
}

interface ClubBrief {
  id: string;
  name: string;
  url: string;
  member_count: number;
}

interface ClubDaily {
  count: number;
  next: string | null;
  entries: Entry[];
  me: Entry | null;
  wins: number;
  by_runs: number[];
  date: string;
  playing: string[];
  waiting: string[];
}

interface ClubDailyMessage {
  count: number;
  next: string | null;
  entries: Entry[];
  me: Entry | null;
  wins: number;
  by_runs: number[];
  date: string;
  playing: string[];
  waiting: string[];
  type: "club_daily";
}

interface ClubLink {
  id: string;
  name: string;
}

interface CoachMessage {
  type: "coach";
  coach: Coaching;
}

interface CoachReport {
  accuracy: number | null;
  cost: number;
  luck: number;
  chances: (number | null)[];
  choices: Choice[];
  lessons: Lesson[];
  mistakes: Record<string, number>;
}

interface Coaching {
  game: string;
  status: "none" | "waiting" | "running" | "done" | "failed";
  progress: number;
  report: CoachReport | null;
  outdated: boolean;
}

interface Contest {
  kind: "daily" | "challenge" | "tournament";
  title: string;
  url: string;
}

interface Daily {
  date: string;
  deal: Deal;
  winnable: boolean;
  ends_at: string;
  closes_at: string;
  closed: boolean;
  ranked: boolean;
  clean_first: boolean;
  guests: boolean;
  my_game: Attempt | null;
}

interface DailyPage {
  count: number;
  next: string | null;
  entries: Daily[];
}

interface Deal {
  suits: number;
  number: number | null;
  commitment: string | null;
  secret: string | null;
  par: number | null;
  difficulty: Difficulty | null;
  position?: Position;
}

interface Difficulty {
  grade: number;
  label: string;
  win_rate: number;
}

interface Entrant {
  player: string;
  player_id: string;
}

interface Entry {
  rank: number | null;
  player: string;
  player_id: string;
  bot: boolean;
  game: string | null;
  status: "waiting" | "playing" | "won" | "resigned" | "expired";
  elapsed_ms: number;
  move_count: number;
  undo_count: number;
  runs: number;
  face_down: number;
  looked_ahead: boolean;
  demoted: boolean;
}

interface ErrorMessage {
  type: "error";
  error: SocketError;
  after: number | null;
  game: Game | null;
}

interface Finding {
  game: string;
  player: string;
  review: "held" | "approved" | "voided";
  signs: Sign[];
}

interface FindingPage {
  count: number;
  next: string | null;
  entries: Finding[];
}

interface Game {
  id: string;
  player: string;
  status: "playing" | "won" | "resigned" | "expired";
  ranked: boolean;
  held: boolean;
  voided: boolean;
  assisted: boolean;
  contest: Contest | null;
  deal: Deal;
  position: Position;
  move_count: number;
  undo_count: number;
  undo: boolean;
  looked_ahead: boolean;
  clean_first: boolean;
  score: number;
  elapsed_ms: number;
  self_timed: boolean;
  clock_running: boolean;
  paused: boolean;
  can_finish: boolean;
  created_at: string;
  deadline: string | null;
  ended_at: string | null;
}

interface GameMessage {
  type: "game";
  game: Game;
}

interface GamePage {
  count: number;
  next: string | null;
  entries: Game[];
}

interface GamePuzzles {
  game: string;
  status: "none" | "waiting" | "done" | "failed";
  puzzles: Puzzle[];
}

interface Ghost {
  player: string;
  moments: Moment[];
}

interface Happening {
  url: string;
  suits: number;
  date: string | null;
  name: string | null;
  round: number | null;
  closes_at: string | null;
  podium: Place[];
  corrects: string | null;
}

interface HeadToHead {
  player: string;
  rival: string;
  wins: number;
  draws: number;
  losses: number;
  by_suits: Tally[];
}

interface Hint {
  moves: string[];
  reason: string;
}

interface Inbox {
  rulings: Ruling[];
  calls: Call[];
  invitations: Notice[];
  lobbies: Notice[];
  your_turn: Notice[];
  results: Notice[];
  tournaments: Reminder[];
}

interface InboxMessage {
  rulings: Ruling[];
  type: "inbox";
  calls: Call[];
  invitations: Notice[];
  lobbies: Notice[];
  your_turn: Notice[];
  results: Notice[];
  tournaments: Reminder[];
}

interface InvitationChoice {
  senders: "anyone" | "registered" | "known" | "nobody";
}

interface Ladder {
  count: number;
  next: string | null;
  entries: Rating[];
  me: Rating | null;
}

interface Leaderboard {
  count: number;
  next: string | null;
  entries: Entry[];
  me: Entry | null;
}

interface LeaderboardMessage {
  type: "leaderboard";
  entries: Entry[];
  count: number;
}

interface Lesson {
  move: number;
  start: number;
  end: number;
  best: number;
  played: number;
  cost: number;
  line: string[];
  kind: "early_deal" | "filled_column" | "off_suit" | "buried_card" | "wrong_card" | "hasty_turn" | "misplaced_card" | "wasted_moves" | null;
  cards: string[];
  gain: "win" | "run" | "card" | "column" | "suit" | "room" | "moves" | null;
  reason: string;
}

interface LessonAttempt {
  verdict: "open" | "better" | "same" | "worse";
  hint: string[];
}

interface Listing {
  kind: "race" | "tournament";
  id: string;
  url: string;
  name: string;
  mode: "race" | "async";
  status: "open" | "running" | "finished" | "cancelled";
  suits: number;
  league: "people" | "bots" | null;
  round_count: number;
  players: number;
  places: number;
  starts_at: string | null;
  joinable: boolean;
}

interface ListingPage {
  count: number;
  next: string | null;
  entries: Listing[];
}

interface Log {
  moves: string[];
  times_ms: number[];
}

interface Member {
  player: string;
  player_id: string;
  bot: boolean;
  owner: boolean;
}

interface Moment {
  time_ms: number;
  move_count: number;
  runs: number;
  face_down: number;
}

interface MyClubs {
  entries: ClubBrief[];
}

interface NewAccount {
  player: Player;
  token: string | null;
  recovery_code: string;
}

interface NewToken {
  id: string;
  name: string;
  created_at: string;
  token: string;
}

interface Notice {
  winner: string | null;
  winner_held: boolean;
  decided: string | null;
  forfeit: string | null;
  id: string;
  url: string;
  mode: "race" | "async";
  status: "open" | "running" | "finished" | "cancelled";
  suits: number;
  rivals: string[];
  sender: string | null;
  origin: "link" | "game" | "pairing" | "computer" | "rematch";
  news: string;
}

interface OpenDeal {
  suits: number;
  number: number;
  position: Position;
}

interface Outcome {
  title: string;
  detail: string;
  player_id: string | null;
  own_title: string | null;
}

interface Outlook {
  status: "none" | "waiting" | "running" | "done" | "failed";
  move_count: number | null;
  verdict: "winnable" | "lost" | "unknown" | null;
  undos: number | null;
  peeked: boolean;
}

interface Pace {
  own: Timing;
  rival: Timing | null;
  rival_rank: number | null;
}

interface Par {
  status: "none" | "waiting" | "running" | "done" | "failed";
  par: number | null;
  deal: Deal;
  position: Position;
  moves: string[];
}

interface PastSeason {
  month: string;
  finished: boolean;
  champions: SeasonEntry[];
}

interface PastSeasonPage {
  count: number;
  next: string | null;
  entries: PastSeason[];
}

interface Place {
  rank: number;
  player_id: string;
  points: number | null;
  elapsed_ms: number | null;
  runs: number | null;
  demoted: boolean | null;
  player: string;
}

interface Player {
  id: string;
  username: string;
  bot: boolean;
  guest: boolean;
}

interface PlayerPage {
  count: number;
  next: string | null;
  entries: Player[];
}

interface Position {
  suits: number;
  columns: string[][];
  down: number[];
  stock: string[];
  runs: string[];
}

interface Profile {
  id: string;
  username: string;
  bot: boolean;
  guest: boolean;
  joined_at: string;
  contests: Appearance[];
  puzzles: PuzzleRecord;
  streaks: Streak[];
  ratings: RatingLine[];
}

interface Provider {
  id: string;
  name: string;
  linked: boolean;
}

interface PublicEvent {
  id: string;
  type: "daily.opened" | "daily.closed" | "daily.corrected" | "round.opened" | "round.closed" | "round.corrected" | "round.cancelled" | "tournament.finished" | "tournament.corrected" | "tournament.cancelled";
  timestamp: string;
  data: Happening;
}

interface PublicEventPage {
  entries: PublicEvent[];
  cursor: string;
  next: string | null;
}

interface Puzzle {
  id: string;
  position: Position;
  goal: "turn" | "empty" | "run";
  par: number;
  themes: string[];
  rating: number | null;
  date: string | null;
  game: string | null;
  move: number | null;
  mine: PuzzleResult | null;
}

interface PuzzleAttempt {
  solved: boolean;
  move_count: number;
  par: number;
  line: string[];
  rating: number;
  change: number | null;
  mine: PuzzleResult;
}

interface PuzzleRecord {
  rating: number;
  provisional: boolean;
  solved: number;
  missed: number;
  streak: number;
  best_streak: number;
}

interface PuzzleResult {
  unaided: boolean;
  move_count: number | null;
}

interface Question {
  field: string;
  answers: string[];
}

interface Queue {
  suits: number;
  race: number;
  results: number;
}

interface Queues {
  entries: Queue[];
}

interface Rating {
  suits: number;
  wins: number;
  draws: number;
  losses: number;
  rank: number;
  player: string;
  player_id: string;
  bot: boolean;
  rating: number;
  provisional: boolean;
}

interface RatingChange {
  before: number;
  after: number;
}

interface RatingLine {
  suits: number;
  wins: number;
  draws: number;
  losses: number;
  rank: number;
  player: string;
  player_id: string;
  bot: boolean;
  rating: number;
  provisional: boolean;
  history: RatingPoint[];
}

interface RatingPoint {
  at: string;
  rating: number;
}

interface Ratings {
  entries: Rating[];
}

interface Reading {
  position: Position | null;
  text: string | null;
  question: Question | null;
}

interface Record {
  suits: number;
  games: number;
  ended: number;
  wins: number;
  assisted_wins: number;
  best_ms: number | null;
  fewest_moves: number | null;
  streak: number;
  best_streak: number;
}

interface Records {
  records: Record[];
}

interface RecoveryCode {
  recovery_code: string;
}

interface Refusal {
  code: string;
  message: string;
  index: number;
}

interface Reminder {
  id: string;
  url: string;
  name: string;
  status: "open" | "running" | "finished" | "cancelled";
  news: string;
  until: string | null;
  dismissible: boolean;
}

interface Removed {
  player: string;
  player_id: string;
}

interface Replay {
  deal: Deal;
  position: Position;
  moves: string[];
  times_ms: number[];
  id: string;
  player: string;
  bot: boolean;
  status: "playing" | "won" | "resigned" | "expired";
  elapsed_ms: number;
  looked_ahead: boolean;
  assisted: boolean;
  held: boolean;
  voided: boolean;
  contest: Contest | null;
  ended_at: string | null;
}

interface Review {
  game: string;
  status: "none" | "waiting" | "running" | "done" | "failed";
  progress: number;
  verdicts: ("winnable" | "lost" | "unknown")[];
  last_winnable: number | null;
  line: string[];
}

interface ReviewMessage {
  type: "review";
  review: Review;
}

interface Round {
  number: number;
  status: "open" | "running" | "finished" | "cancelled";
  deal: Deal | null;
  clean_first: boolean;
  starts_at: string | null;
  closes_at: string | null;
  standings: RoundEntry[];
  struck: Struck[];
}

interface RoundEntry {
  rank: number | null;
  player: string;
  player_id: string;
  bot: boolean;
  game: string | null;
  status: "waiting" | "playing" | "won" | "resigned" | "expired";
  elapsed_ms: number;
  move_count: number;
  undo_count: number;
  runs: number;
  face_down: number;
  looked_ahead: boolean;
  demoted: boolean;
  points: number;
  held: boolean;
  ranked: boolean;
}

interface Ruling {
  game: string;
  contest: Contest | null;
  review: "held" | "approved" | "voided";
  news: string;
  signs: Sign[] | null;
}

interface Season {
  month: string;
  suits: number;
  finished: boolean;
  entries: SeasonEntry[];
}

interface SeasonEntry {
  rank: number;
  player: string;
  player_id: string;
  points: number;
  days: number;
}

interface SeatMessage {
  type: "seat";
  game: Game | null;
}

interface Server {
  name: string;
  version: string;
  invite_only: boolean;
  contact: string;
  languages: string[];
  time_zone: string;
  min_ms_per_move: number;
  now: string;
}

interface Sign {
  kind: "foresight" | "short" | "engine" | "record" | "copied" | "pace" | "browser";
  message: string;
}

interface SignIn {
  url: string;
}

interface SocketError {
  code: string;
  message: string;
  index?: number;
  fields?: Record<string, string>;
  retry_after?: number;
  nothing_changed?: boolean;
}

interface Split {
  player: string;
  game: string;
  runs_ms: number[];
}

interface Splits {
  entries: Split[];
}

interface Stage {
  time_ms: number;
  moves: number;
  undone_ms: number;
}

interface Standing {
  rank: number | null;
  player: string;
  player_id: string;
  bot: boolean;
  game: string | null;
  status: "waiting" | "playing" | "won" | "resigned" | "expired";
  elapsed_ms: number;
  move_count: number;
  undo_count: number;
  runs: number;
  face_down: number;
  looked_ahead: boolean;
  demoted: boolean;
  here: boolean;
  ready: boolean;
  held: boolean;
  assisted: boolean;
  rating: RatingChange | null;
  verdict: "won" | "lost" | "tied" | null;
  feat: string | null;
  expires_at: string | null;
}

interface Standings {
  count: number;
  next: string | null;
  entries: Entry[];
  me: Entry | null;
  wins: number;
  by_runs: number[];
}

interface Step {
  move: string;
  lifted: number[];
  turned: number[];
}

interface Steps {
  move_count: number;
  steps: Step[];
}

interface Streak {
  suits: number | null;
  current: number;
  best: number;
}

interface Streaks {
  streaks: Streak[];
}

interface Struck {
  player: string;
  player_id: string;
  game: string;
  by: "organiser" | "operator";
  reason: string;
}

interface Tally {
  suits: number;
  wins: number;
  draws: number;
  losses: number;
}

interface Timing {
  game: string;
  player: string;
  status: "playing" | "won" | "resigned" | "expired";
  elapsed_ms: number;
  stages: Stage[];
}

interface Token {
  id: string;
  name: string;
  created_at: string;
}

interface TokenPage {
  count: number;
  next: string | null;
  entries: Token[];
}

interface Total {
  rank: number;
  player: string;
  player_id: string;
  bot: boolean;
  points: number;
  by_round: (number | null)[];
  entered: boolean;
}

interface Tournament {
  id: string;
  url: string;
  name: string;
  mode: "race" | "async";
  status: "open" | "running" | "finished" | "cancelled";
  round: number;
  round_count: number;
  suits: number;
  league: "people" | "bots";
  undo: boolean;
  time_limit: number | null;
  window: number | null;
  listed: boolean;
  starts_at: string | null;
  weekly: boolean;
  time_zone: string;
  moved_from: string | null;
  joinable: boolean;
  break: number;
  rounds: Round[];
  standings: Total[];
  places: Record<string, number>;
  removed: Entrant[];
  organiser: Entrant | null;
  club: ClubLink | null;
  next_round_at: string | null;
  paused: boolean;
  delay: "deal" | "players" | null;
  ended_early: boolean;
  next: string | null;
  previous: string | null;
  invitation: string;
  now: string;
}

interface TournamentMessage {
  type: "tournament";
  tournament: Tournament;
}

interface TournamentPage {
  count: number;
  next: string | null;
  entries: TournamentSummary[];
}

interface TournamentSummary {
  id: string;
  url: string;
  name: string;
  mode: "race" | "async";
  status: "open" | "running" | "finished" | "cancelled";
  round: number;
  round_count: number;
  suits: number;
  league: "people" | "bots";
  undo: boolean;
  time_limit: number | null;
  window: number | null;
  listed: boolean;
  starts_at: string | null;
  weekly: boolean;
  time_zone: string;
  moved_from: string | null;
  joinable: boolean;
  entrants: number;
}

interface Verdict {
  valid: boolean;
  won: boolean;
  move_count: number;
  score: number;
  position: Position;
  error: Refusal | null;
}

interface VerdictTitles {
  won: string;
  lost: string;
  tied: string;
}

interface Wait {
  suits: number;
  waiting_for: "rival" | "deal";
  since: string;
}
