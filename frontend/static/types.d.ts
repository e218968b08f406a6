/** The shapes that the API sends, shared by every module. */

/** Rank then suit, such as `TH`; `??` is a card that the viewer may not see. */
type Card = string;

interface Position {
  suits: number;
  columns: Card[][];
  down: number[];
  stock: Card[];
  runs: string[];
}

interface Shift {
  source: number;
  target: number;
  count: number;
}

/** A move as it was played, with the columns that lost a run and those that turned a card up. */
interface Step {
  move: string;
  lifted: number[];
  turned: number[];
}

/** A position with its past. */
interface Progress {
  position: Position;
  /** What undo can take back, the latest last. The oldest may be missing while they load. */
  steps: Step[];
  moveCount: number;
  undoCount: number;
}

interface Player {
  id: string;
  username: string;
  bot: boolean;
  guest: boolean;
}

interface Deal {
  suits: number;
  number: number | null;
  commitment: string | null;
  secret: string | null;
  par: number | null;
  difficulty: { grade: number; label: string; win_rate: number } | null;
}

interface Game {
  id: string;
  player: string;
  status: "playing" | "won" | "resigned" | "expired";
  ranked: boolean;
  held: boolean;
  voided: boolean;
  deal: Deal;
  position: Position;
  move_count: number;
  undo_count: number;
  score: number;
  elapsed_ms: number;
  can_finish: boolean;
  paused: boolean;
  clock_running: boolean;
  undo: boolean;
  assisted: boolean;
  created_at: string;
  deadline: string | null;
  contest: { kind: string; url: string } | null;
}

interface Replay {
  deal: Deal;
  position: Position;
  moves: string[];
  /** The clock at each move. A solver's line has none. */
  times_ms?: number[];
}

/** A replay of a game that someone played. */
interface GameReplay
  extends Replay,
    Pick<Game, "id" | "player" | "status" | "elapsed_ms" | "assisted" | "contest"> {}

type Verdict = "winnable" | "lost" | "unknown";
type SearchStatus = "none" | "waiting" | "running" | "done" | "failed";

interface Review {
  status: SearchStatus;
  progress: number;
  /** For the position after 0, 1, 2... moves. */
  verdicts: Verdict[];
  last_winnable: number | null;
  line: string[];
}

interface Daily {
  date: string;
  deal: Deal;
  ends_at: string;
  closes_at: string;
  closed: boolean;
  my_game: Entry | null;
}

interface Entry {
  rank: number | null;
  player: string;
  player_id: string;
  bot: boolean;
  game: string | null;
  status: Game["status"] | "waiting";
  elapsed_ms: number;
  move_count: number;
  undo_count: number;
  runs: number;
  face_down: number;
}
