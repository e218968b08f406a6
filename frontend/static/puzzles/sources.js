/** Where puzzles come from: the server's pool, ended games, and the stock that works offline. */

import { ApiError, api, wait } from "../net/api.js";
import { ensurePlayer } from "../net/session.js";
import { byId } from "../ui/dom.js";
import { isSealed } from "../ui/format.js";
import { store, stored } from "../ui/storage.js";

/** @typedef {Puzzle & {line?: string[]}} Task only a puzzle of the stock comes with its line */

const POLL_MS = 700;
const GAMES_SEARCHED = 10;
const STOCK_DONE = "puzzle-stock-done";

/**
 * One from the stock, if the server cannot be reached or has made none yet.
 * @param {{suits: number, theme: string}} choice
 * @returns {Promise<Task>}
 */
export async function fromPool({ suits, theme }) {
  try {
    await ensurePlayer();
    const query = new URLSearchParams({ suits: String(suits), ...(theme && { theme }) });
    return await api.get(`/puzzles/next?${query}`);
  } catch (error) {
    const isAway = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    if (!isAway || (theme && error.code === "not_ready")) throw error;
    return fromStock(suits, theme).catch(() => Promise.reject(error));
  }
}

/**
 * Of those that fit best, the one that was left longest ago.
 * @type {(suits: number, theme: string) => Promise<Task>}
 */
async function fromStock(suits, theme) {
  const text = await (await fetch(byId("puzzles").dataset.stock ?? "")).text();
  /** @type {Task[]} */
  const stock = JSON.parse(`[${text.trim().replaceAll("\n", ",")}]`);
  const ofSuits = stock.filter(({ position }) => position.suits === suits);
  const ofTheme = ofSuits.filter(({ themes }) => themes.includes(theme));
  const done = stockDone();
  const fitting = ofTheme.length ? ofTheme : ofSuits;
  const [found] = fitting.sort((a, b) => done.indexOf(a.id) - done.indexOf(b.id));
  return { ...found, rating: null, date: null, game: null, move: null, mine: null };
}

/** @returns {string[]} */
const stockDone = () => stored(STOCK_DONE) ?? [];

/** @param {Task} task */
export function leave({ id, line }) {
  if (line) store(STOCK_DONE, [...stockDone().filter((each) => each !== id), id]);
}

/**
 * Waits for the search, unless it has been made.
 * @param {string} game
 * @returns {Promise<GamePuzzles>}
 */
export async function searchGame(game) {
  const path = `/games/${encodeURIComponent(game)}/puzzles`;
  /** @type {GamePuzzles} */
  let search = await api.get(path);
  if (search.status === "none" || search.status === "failed") {
    await ensurePlayer();
    search = await api.post(path);
  }
  while (search.status === "waiting") {
    await wait(POLL_MS);
    search = await api.get(path);
  }
  return search;
}

/**
 * The first untried puzzle in the player's latest games. It searches no more of them than it must.
 * @param {Set<string>} passed puzzles to leave out
 * @param {() => boolean} isWanted
 */
export async function fromOwnGames(passed, isWanted) {
  await ensurePlayer();
  /** @type {{entries: Game[]}} */
  const { entries } = await api.get("/me/games?limit=50");
  const open = entries.filter(
    ({ status, deal, move_count: moves }) => status !== "playing" && moves && !isSealed(deal),
  );
  for (const game of open.slice(0, GAMES_SEARCHED)) {
    if (!isWanted()) break;
    const { puzzles } = await searchGame(game.id);
    const found = puzzles.find(({ id, mine }) => !mine && !passed.has(id));
    if (found) return found;
  }
  return null;
}
