/** The table in words, for screen readers. Players count columns from 1. */

import { continues, HIDDEN } from "../rules/cards.js";
import { DEAL, readShift, UNDO } from "../rules/rules.js";
import { capitalised } from "../ui/format.js";
import { gettext, ngettext, pgettext } from "../ui/words.js";

/** @type {Record<string, string>} */
const SUIT_NAMES = {
  S: pgettext("in a card's name", "spades"),
  H: pgettext("in a card's name", "hearts"),
  D: pgettext("in a card's name", "diamonds"),
  C: pgettext("in a card's name", "clubs"),
};
/** @type {Record<string, string>} */
const RANK_NAMES = {
  A: pgettext("in a card's name", "ace"),
  T: "10",
  J: pgettext("in a card's name", "jack"),
  Q: pgettext("in a card's name", "queen"),
  K: pgettext("in a card's name", "king"),
};

/** @param {Card} card */
export function cardName(card) {
  if (card === HIDDEN) return gettext("a card turning up");
  return gettext("%(rank)s of %(suit)s", {
    rank: RANK_NAMES[card[0]] ?? card[0],
    suit: SUIT_NAMES[card[1]],
  });
}

/** @param {Card[]} cards one run */
function runName(cards) {
  const [high, low] = [cardName(cards[0]), cardName(cards[cards.length - 1])];
  return cards.length > 1 ? gettext("%(high)s down to %(low)s", { high, low }) : high;
}

/**
 * @param {Position} position
 * @param {import("./table.js").Grip} grip
 */
export const gripName = (position, { source, count }) =>
  runName(position.columns[source].slice(-count));

/**
 * @param {Position} position
 * @param {number} column
 */
export function describeColumn({ columns, down }, column) {
  /** @type {Card[][]} */
  const runs = [];
  for (const card of columns[column].slice(down[column])) {
    const run = runs.at(-1);
    if (run && continues(card, run[run.length - 1])) run.push(card);
    else runs.push([card]);
  }
  const hidden = ngettext("%(count)s face down", "%(count)s face down", down[column]);
  const cards = [...(down[column] ? [hidden] : []), ...runs.map(runName)].join(", ");
  return cards
    ? gettext("Column %(column)s: %(cards)s", { column: column + 1, cards })
    : gettext("Column %(column)s: empty", { column: column + 1 });
}

/**
 * @param {Position} before
 * @param {string} move
 */
export function describeMove(before, move) {
  const shift = readShift(move);
  if (!shift)
    return { [DEAL]: gettext("Dealt a row."), [UNDO]: gettext("Move undone.") }[move] ?? "";
  const cards = capitalised(gripName(before, shift));
  return gettext("%(cards)s to column %(column)s.", { cards, column: shift.target + 1 });
}

/**
 * The runs that were finished, and the cards that came into sight, between two positions.
 * @param {Position} before
 * @param {Position} after
 */
export function describeNews(before, after) {
  const runs = after.runs
    .slice(before.runs.length)
    .map((suit) =>
      ngettext(
        "Run of %(suit)s finished, %(count)s run in all.",
        "Run of %(suit)s finished, %(count)s runs in all.",
        after.runs.length,
        { suit: SUIT_NAMES[suit] },
      ),
    );
  const dealt = after.stock.length < before.stock.length;
  const cards = after.columns.flatMap((cards, column) => {
    const [top, row] = [cards.at(-1) ?? HIDDEN, cards.length - 1];
    const undealt = after.stock.length > before.stock.length;
    const wasUnseen = row < before.down[column] || before.columns[column][row] === HIDDEN;
    const news = top !== HIDDEN && (dealt || (wasUnseen && !undealt));
    return news
      ? [gettext("Column %(column)s shows %(card)s.", { column: column + 1, card: cardName(top) })]
      : [];
  });
  return [...runs, ...cards].join(" ");
}
