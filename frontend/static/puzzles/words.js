/** What the page says of a puzzle's goal and themes. */

import { gettext } from "../ui/words.js";

/** @type {Record<Puzzle["goal"], string>} */
const GOALS = {
  turn: gettext("Turn up a face-down card."),
  empty: gettext("Empty a column."),
  run: gettext("Complete a run from king to ace."),
};

/** @param {Pick<Puzzle, "goal" | "position">} puzzle */
export const goalOf = ({ goal, position }) =>
  goal === "empty" && position.columns.some((cards) => !cards.length)
    ? gettext("End up with one more empty column than you began with.")
    : GOALS[goal];

/** @type {Record<string, {name: string, idea: string}>} */
export const THEMES = {
  parking: {
    name: gettext("Parking a card"),
    idea: gettext("Put cards somewhere for a while, and move them on later."),
  },
  splitting: {
    name: gettext("Splitting a run"),
    idea: gettext("Take apart a run that is already in suit."),
  },
  column_twice: {
    name: gettext("Using a column twice"),
    idea: gettext("Fill an empty column, clear it, and fill it again."),
  },
  making_room: {
    name: gettext("Making room"),
    idea: gettext("Empty a column on the way, to have the use of it."),
  },
  off_suit: {
    name: gettext("Building in suit"),
    idea: gettext("Join cards of one suit, so that they can move together."),
  },
  buried_card: {
    name: gettext("Digging out a card"),
    idea: gettext("Uncover a card in another column, to build on it."),
  },
  filled_column: {
    name: gettext("Saving an empty column"),
    idea: gettext("Keep an empty column for later, since filling it at once costs moves."),
  },
};
