/** What each lesson says and asks for. Other pages link to a lesson by its name. */

import { COLUMNS, continues } from "../rules/cards.js";
import { emptyColumns, faceDown, targets } from "../rules/choices.js";
import { DEAL, isWon, readShift, runLength } from "../rules/rules.js";
import { layOut } from "../rules/shuffle.js";
import { gettext } from "../ui/words.js";
import * as positions from "./positions.js";

/**
 * @typedef {object} BeginnersLesson
 * @property {string} name
 * @property {string} title
 * @property {string} idea
 * @property {string} task
 * @property {string} praise
 * @property {Position} position
 * @property {(now: Position, start: Position) => boolean} isMet
 * @property {(before: Position, shift: Shift, after: Position) => string | false} [faultOf] a move
 * @property {(now: Position, start: Position) => string | false} [faultOfDeal] with none, the
 *   lesson has no use for the stock
 * @property {string[]} [win] for a lesson that is played to the end of the game
 */

const NO_DEAL = gettext("There is no need to deal yet. This can be done with the cards in sight.");
const EVERY_COLUMN = [...Array(COLUMNS).keys()];

/**
 * How many face-up cards lie on the next higher card of their suit.
 * @param {Position} position
 */
export function joins({ columns, down }) {
  let count = 0;
  for (const [column, cards] of columns.entries()) {
    for (let row = down[column] + 1; row < cards.length; row++) {
      if (continues(cards[row], cards[row - 1])) count++;
    }
  }
  return count;
}

/** @type {(count: number) => BeginnersLesson["isMet"]} */
const turns = (count) => (now, start) => faceDown(start) - faceDown(now) >= count;

/** @type {BeginnersLesson["isMet"]} */
const deals = (now, start) => now.stock.length < start.stock.length;

/** @type {(position: Position, shift: Shift) => boolean} */
function mixesSuits({ columns }, { source, target, count }) {
  const onto = columns[target].at(-1);
  return onto !== undefined && !continues(columns[source][columns[source].length - count], onto);
}

/**
 * The columns that take a column's face-up cards all at once, so that a card turns up.
 * @param {Position} position
 * @param {number} column
 */
function turningTargets(position, column) {
  const [down, run] = [position.down[column], runLength(position, column)];
  return down && down + run === position.columns[column].length
    ? targets(position, column, run)
    : [];
}

/** @type {BeginnersLesson[]} */
export const LESSONS = [
  {
    name: "moving",
    title: gettext("Moving cards"),
    idea: gettext(
      "A card goes onto a card one rank higher. Drag it there, or tap it and then its new place. The order is A, 2 to 10, J, Q, K.",
    ),
    task: gettext("Turn up three cards by moving the cards that cover them."),
    praise: gettext("Well done! Each card that turns up gives you new choices."),
    position: layOut({ suits: 1, number: 4, secret: null }),
    isMet: turns(3),
  },
  {
    name: "runs",
    title: gettext("Moving runs"),
    idea: gettext(
      "Descending cards of one suit are a run. Take its highest card, and the rest come along. It fits on the next higher card of any suit.",
    ),
    task: gettext("Turn up two cards by moving runs."),
    praise: gettext("Right. Runs move as one, but cards of mixed suits do not."),
    position: positions.RUNS,
    isMet: turns(2),
    faultOf: (_, { count }) =>
      count === 1 && gettext("That fits, but it is a single card. Try several cards at once."),
  },
  {
    name: "lifting",
    title: gettext("Finishing a run"),
    idea: gettext("A whole run from king to ace lifts off by itself. Eight of them win."),
    task: gettext("Build a run of spades from king to ace."),
    praise: gettext("There it goes! That is 13 cards out of your way."),
    position: positions.LIFTING,
    isMet: (now, start) => now.runs.length > start.runs.length,
    faultOf: (before, shift) =>
      mixesSuits(before, shift) && gettext("That fits, but only a run of one suit lifts off."),
  },
  {
    name: "dealing",
    title: gettext("Dealing"),
    idea: gettext(
      "When no good move is left, tap the stock at the top left. It deals a card onto every column, but only if none is empty.",
    ),
    task: gettext("Fill the empty column with any card, and then deal."),
    praise: gettext("Ten new cards! A game has five such deals, so do not hurry them."),
    position: positions.DEALING,
    isMet: deals,
    faultOfDeal: () => false,
  },
  {
    name: "in-suit",
    title: gettext("Building in suit"),
    idea: gettext(
      "A card on its own suit makes a run. On another suit, it blocks the card that it covers.",
    ),
    task: gettext("Turn up three cards without mixing suits."),
    praise: gettext("Good. Each of those pairs can still move as one."),
    position: positions.IN_SUIT,
    isMet: turns(3),
    faultOf: (before, shift) =>
      mixesSuits(before, shift) &&
      gettext("That fits, but the two suits could not move together. Look for the same suit."),
  },
  {
    name: "high-first",
    title: gettext("High cards first"),
    idea: gettext("Sometimes you must mix suits. Then the order of your moves matters."),
    task: gettext("Move the 7, the 8 and the 9 so that three cards turn up."),
    praise: gettext("Yes. Starting with the highest card kept every move open."),
    position: positions.HIGH_FIRST,
    isMet: turns(3),
    faultOf: (before, shift) =>
      mixesSuits(before, shift) &&
      turningTargets(before, shift.target).length > 0 &&
      gettext("That would block a card which has a move of its own. Move the higher card first."),
  },
  {
    name: "which-card",
    title: gettext("Which card to turn"),
    idea: gettext(
      "When two cards fit the same place, take the one with fewer face-down cards under it.",
    ),
    task: gettext("Choose a 6 for the 7, and a 10 for the jack."),
    praise: gettext("Well chosen. Short columns are the quickest to empty."),
    position: positions.WHICH_CARD,
    isMet: turns(2),
    faultOf: (before, { source, target }) =>
      EVERY_COLUMN.some(
        (other) =>
          before.down[other] < before.down[source] &&
          turningTargets(before, other).includes(target),
      ) && gettext("That fits, but another card for that place covers fewer face-down cards."),
  },
  {
    name: "empty-columns",
    title: gettext("Empty columns"),
    idea: gettext(
      "An empty column takes any card. Park one there to free the card that it covers, and then move it out again.",
    ),
    task: gettext("Empty a column. Use it to turn up a card, and leave it empty again."),
    praise: gettext("Excellent. You turned up a card, and still have the column to use."),
    position: positions.EMPTY_COLUMNS,
    isMet: (now, start) => turns(1)(now, start) && emptyColumns(now).length > 0,
    faultOf: (before, { target, count }, after) =>
      !before.columns[target].length &&
      faceDown(after) < faceDown(before) &&
      !targets(after, target, count).length &&
      gettext("That card would have no way out again. Look for a mixed pair to take apart."),
  },
  {
    name: "tidying",
    title: gettext("Tidying before a deal"),
    idea: gettext("A deal covers every column, so first join all the runs that you can."),
    task: gettext("Move three cards onto their own suit, and then deal."),
    praise: gettext("Neatly done. Those runs will be ready when you uncover them."),
    position: positions.TIDYING,
    isMet: deals,
    faultOfDeal: (now, start) =>
      joins(now) < joins(start) + 3 &&
      gettext("Not yet. A card can still be moved onto its own suit."),
  },
  {
    name: "first-win",
    title: gettext("Your first win"),
    idea: gettext(
      "This is a real game with two suits, and half of its runs are done. Take as many hints as you like.",
    ),
    task: gettext("Finish the other four runs."),
    praise: gettext("You won with two suits! Now you are ready for a whole game."),
    position: positions.LATE_GAME,
    isMet: isWon,
    faultOfDeal: () => false,
    win: positions.EXPERTS_WIN,
  },
];

/**
 * Why a legal move or deal misses a lesson's point, or false if it does not.
 * @type {(lesson: BeginnersLesson, before: Position, move: string, after: Position) => string | false}
 */
export function objection({ faultOf, faultOfDeal, position }, before, move, after) {
  if (move === DEAL) return faultOfDeal ? faultOfDeal(before, position) : NO_DEAL;
  const shift = readShift(move);
  return (shift && faultOf?.(before, shift, after)) || false;
}
