/** Decides which saved game the practice table shows, and makes new ones. */

import { playOut } from "../game/reconcile.js";
import { ApiError, api, createsOnce, unless } from "../net/api.js";
import { ensurePlayer, lastPlayer } from "../net/session.js";
import { MAX_DEAL_NUMBER, SUIT_COUNTS } from "../rules/cards.js";
import { begin, isWon } from "../rules/rules.js";
import { layOut, randomNumber } from "../rules/shuffle.js";
import { adopt } from "../saves/adopt.js";
import { add, allSaves, CURRENT, isUnsent, QUEUED, saveOf } from "../saves/saves.js";
import { options, setOptions } from "../ui/options.js";
import { store, stored } from "../ui/storage.js";
import { toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { EASY_DEALS } from "./easy-deals.js";

/** Where format 1 kept the id of the game on the table. */
const OLD_CURRENT = `${QUEUED}current`;
const UNPROVEN = gettext(
  "Winnable deals come from the server, so offline you get an ordinary one.",
);
const NO_SUCH_GAME = gettext(
  "That link names no game of yours. It may be another player's, or have been deleted.",
);

const createFirstGame = createsOnce("/games");

/** Whether nobody has played in this browser before. */
export const isNewcomer = !lastPlayer() && !allSaves().length && !stored(OLD_CURRENT);

/** The player's, the latest first. */
export const ownSaves = () =>
  allSaves()
    .filter(({ receipt }) => receipt.owner === null || receipt.owner === lastPlayer()?.id)
    .reverse();

/** @param {Save} save */
export function isUnfinished(save) {
  const { played, receipt } = save;
  if (!isUnsent(save)) return !played.resigned && (receipt.game?.status ?? "playing") === "playing";
  const line = playOut(begin(layOut(played.seed)), played.moves);
  return !played.resigned && !isWon(line[line.length - 1].position);
}

/** @param {Pick<Played, "seed" | "source">} deal */
export const newSave = ({ seed, source }) =>
  add(
    { seed, source, moves: [], times: [], resigned: false },
    { owner: lastPlayer()?.id ?? null, game: null, synced: 0, forks: 0 },
  );

/** @type {(suits: number, number: number) => Save} */
export const numberedGame = (suits, number) =>
  newSave({ seed: { suits, number, secret: null }, source: null });

/**
 * One that this browser has not kept a game of, while there is such a one.
 * @param {number} suits
 */
function easyGame(suits) {
  const seeds = allSaves().map(({ played }) => played.seed);
  const met = new Set(seeds.filter((seed) => seed.suits === suits).map((seed) => seed.number));
  const fresh = EASY_DEALS[suits].filter((number) => !met.has(number));
  const numbers = fresh.length ? fresh : EASY_DEALS[suits];
  return numberedGame(suits, numbers[randomNumber() % numbers.length]);
}

/** @param {number} suits */
export async function anyGame(suits, create = createsOnce("/games")) {
  if (options.easy) return easyGame(suits);
  try {
    if (options.winnable) {
      await ensurePlayer();
      return await adopt(await create({ suits, winnable: true }));
    }
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "offline")) throw error;
    toast(UNPROVEN);
  }
  return numberedGame(suits, randomNumber());
}

/**
 * Null if the player has no such game. For a contest's game, the browser goes to that contest.
 * @param {string} id
 * @returns {Promise<Save | null>}
 */
export async function gameById(id) {
  const saved = saveOf(id);
  if (saved && saved.receipt.owner === lastPlayer()?.id) return saved;
  /** @type {Game | null} */
  const game = /^[\w-]+$/.test(id) ? await unless([401, 404], api.get(`/games/${id}`)) : null;
  if (!game?.contest) return game && adopt(game);
  location.replace(game.contest.url);
  return new Promise(() => {});
}

/**
 * This tab's game after a reload, else an unfinished one that fits the address, else a new one.
 * Rejects with an explanation if the address makes no sense.
 */
export async function firstGame() {
  const { id, suits, number } = readAddress();
  const reloaded = ownSaves().find(({ key }) => key === history.state?.key);
  if (reloaded) return reloaded;
  if (id !== null) return (await gameById(id)) ?? Promise.reject(new Error(NO_SUCH_GAME));
  await takeOverOldGame();
  const wanted = suits ?? (number && 2);
  const found = ownSaves()
    .filter(({ key, played }) => (number ? played.seed.number === number : key === stored(CURRENT)))
    .find(
      (save) => save.played.seed.suits === (wanted ?? save.played.seed.suits) && isUnfinished(save),
    );
  if (found) return found;
  if (isNewcomer && !wanted) {
    setOptions({ suits: 1 });
    return easyGame(1);
  }
  const chosen = wanted ?? options.suits;
  return number ? numberedGame(chosen, number) : anyGame(chosen, createFirstGame);
}

/** Offline, it waits for a later visit. */
async function takeOverOldGame() {
  const id = history.state?.game ?? stored(OLD_CURRENT);
  const save = id && (await gameById(id).catch(() => undefined));
  if (save) store(CURRENT, save.key);
  if (save !== undefined) store(OLD_CURRENT, null);
}

function readAddress() {
  const query = new URLSearchParams(location.search);
  /** @type {(name: string, valid: (value: number) => boolean, fault: string) => number | undefined} */
  const read = (name, valid, fault) => {
    const text = query.get(name);
    if (text === null) return undefined;
    if (/^\d+$/.test(text) && valid(Number(text))) return Number(text);
    throw new Error(fault);
  };
  const numbers = gettext(
    "That link names no deal: a deal's number is a whole number from 1 to %(most)s.",
    { most: MAX_DEAL_NUMBER },
  );
  return {
    id: query.get("game"),
    suits: read(
      "suits",
      (suits) => SUIT_COUNTS.includes(suits),
      gettext("That link names no deal: there are 1, 2 or 4 suits."),
    ),
    number: read("number", (number) => number >= 1 && number <= MAX_DEAL_NUMBER, numbers),
  };
}
