/** The types that the pages share. The API's own are in api.d.ts. */

/** Rank then suit, such as `TH`; `??` is a card that the viewer may not see. */
type Card = string;

interface Shift {
  source: number;
  target: number;
  count: number;
}

/** A position with its past. */
interface Progress {
  position: Position;
  /** What undo can take back, the latest last. The oldest may be missing while they load. */
  steps: Step[];
  moveCount: number;
  undoCount: number;
}

/** What the replay viewer shows: a game, or a solver's line, which has no times. */
type Playback = Pick<Replay, "deal" | "position" | "moves"> & Partial<Pick<Replay, "times_ms">>;

type Winnability = Review["verdicts"][number];

/** One of the things that a challenge's page can be showing. */
interface ChallengeScreen {
  show(challenge: Challenge): void;
  close?(): void;
}

/** What the shuffle needs. A deal whose contest has closed has a secret, and no number. */
type Seed = Pick<Deal, "suits" | "number" | "secret" | "position">;

/** A practice game as it was played. Its lists only ever grow. */
interface Played {
  seed: Seed;
  /** A game of the server's on this deal, which is how the server is asked for one with no number. */
  source: string | null;
  moves: string[];
  times: number[];
  resigned: boolean;
}

/** How much of a practice game the server has. */
interface Receipt {
  /** The player's id, or null for whoever plays here next. */
  owner: string | null;
  /** The server's latest word, or null if it has not been told yet. */
  game: Game | null;
  /** How many of the moves that game is known to have. */
  synced: number;
  /** How often the moves had to be given a new game on the server. */
  forks: number;
}

interface Save {
  key: string;
  played: Played;
  receipt: Receipt;
}

type Connection = "connecting" | "live" | "http" | "offline" | "gone";

/** What the table plays: a contest's game, which the server holds, or a practice game. */
interface Playable {
  /** A practice game's `id` is empty until the server has it. */
  readonly game: Game;
  readonly progress: Progress;
  readonly over: boolean;
  /** The move that Redo would make. */
  readonly redo: string | undefined;
  readonly unsent: number;
  readonly connection: Connection;
  readonly elapsedMs: number;
  readonly paused: boolean;
  /** Begins to follow the server, and to call `onChange`. */
  open(onChange: () => void): void;
  /** Throws `IllegalMove`. */
  play(move: string): void;
  finish(moves: string[]): unknown;
  resign(): unknown;
  togglePause?(): void;
  /** The game's id, once the server has every move. Rejects if the server cannot be reached. */
  settled(): Promise<string>;
  close(): void;
}

/** What the service worker keeps: static files under `prefix`, and pages by language and path. */
declare const RELEASE: {
  prefix: string;
  files: string[];
  pages: Record<string, Record<string, string>>;
  language: string;
  policy: string;
};

/** The translations that the page has loaded. An English page has none. */
declare var WORDS:
  | { catalog: Record<string, string | string[]>; plural(count: number): number }
  | undefined;

/** Browsers that do not know it ignore it. */
interface FocusOptions {
  focusVisible?: boolean;
}
