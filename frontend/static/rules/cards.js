/** Cards, and how they follow one another. */

export const RANKS = "A23456789TJQK";
export const HIDDEN = "??";
export const COLUMNS = 10;
export const RUN_LENGTH = RANKS.length;
export const RUNS_TO_WIN = 8;
export const SUIT_COUNTS = [1, 2, 4];
export const MAX_DEAL_NUMBER = 2 ** 31 - 1;

/**
 * From 1 (ace) to 13 (king); 0 for a hidden card.
 * @param {Card} card
 */
export const rank = (card) => RANKS.indexOf(card[0]) + 1;

/**
 * Whether `card` continues a run on `under`: the same suit, one rank lower.
 * @param {Card} card
 * @param {Card} under
 */
export const continues = (card, under) => card[1] === under[1] && rank(card) + 1 === rank(under);

/**
 * King to ace.
 * @param {string} suit
 */
export const fullRun = (suit) => [...RANKS].reverse().map((letter) => letter + suit);

/**
 * Whether two cards could be the same one, since either may be hidden.
 * @param {Card} a
 * @param {Card} b
 */
export const couldBe = (a, b) => a === b || a === HIDDEN || b === HIDDEN;
