/** The shapes that the routes of challenges send. */

interface Standing extends Entry {
  here: boolean;
  ready: boolean;
  held: boolean;
  assisted: boolean;
  rating: { before: number; after: number } | null;
}

type Absentee = Pick<Entry, "player" | "player_id">;

interface Challenge {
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
  winner: string | null;
  origin: "link" | "game" | "pairing" | "computer" | "rematch";
  ranked: boolean;
  rated: boolean;
  host: string | null;
  invited: Absentee[];
  declined: Absentee[];
  struck: Absentee[];
  cancellation: "left" | "declined" | "not_begun" | null;
  cancels_at: string | null;
  rematch: string | null;
  created_at: string;
  now: string;
}

interface Moment extends Pick<Entry, "move_count" | "runs" | "face_down"> {
  time_ms: number;
}

interface Split {
  player: string;
  game: string;
  runs_ms: number[];
}

interface Notice extends Pick<Challenge, "id" | "url" | "mode" | "status" | "winner"> {
  suits: number;
  rivals: string[];
}

type Inbox = Record<"invitations" | "your_turn" | "results", Notice[]>;

interface Tally {
  suits: number;
  wins: number;
  draws: number;
  losses: number;
}

interface Rating extends Tally, Absentee {
  rank: number;
  rating: number;
  provisional: boolean;
}

/** One of the things that a challenge's page can be showing. */
interface ChallengeScreen {
  show(challenge: Challenge): void;
  close?(): void;
}
