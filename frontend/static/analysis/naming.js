/** Asks which cards have come into sight, so that the board can follow a game on another screen. */

import { COLUMNS, HIDDEN } from "../rules/cards.js";
import { STOCK } from "../table/piles.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";
import { cardAt, cardsLeft, withCards, withGuesses } from "./deck.js";
import { chip, nameOf, Palette } from "./palette.js";

/** @typedef {import("./deck.js").Place} Place */

/** @param {Place} place */
const columnOf = ({ pile, row }) => (pile === STOCK ? row % COLUMNS : pile) + 1;

/**
 * The position with a card at each of these places, or null if the player gives up.
 * @param {Position} start a place that has a card already can be given another
 * @param {Place[]} places
 * @returns {Promise<Position | null>}
 */
export function askForCards(start, places) {
  let [named, chosen] = [start, places[0]];
  const slots = h("div", { class: "dealt" });
  const question = h("p", { role: "status" });
  const palette = new Palette(pick);
  const others = () => withCards(named, [chosen], [HIDDEN]);

  /** @param {Card} card */
  function pick(card) {
    if (!cardsLeft(others()).get(card))
      return toast(gettext("Every copy of that card has a place already."));
    named = withCards(named, [chosen], [card]);
    const next = places.find((place) => cardAt(named, place) === HIDDEN);
    if (next) choose(next);
    else dialog.close("named");
  }

  function guess() {
    named = withGuesses(others(), places);
    dialog.close("named");
  }

  /** @param {Place} place */
  function choose(place) {
    chosen = place;
    const chips = places.map((each) => {
      const card = cardAt(named, each);
      const values = { column: columnOf(each), card: nameOf(card) };
      const label = gettext("Column %(column)s, face up: %(card)s", values);
      const state = { "aria-label": label, "aria-pressed": String(each === place) };
      return chip(card, { ...state, onclick: () => choose(each) });
    });
    fill(slots, ...chips);
    const column = columnOf(place);
    question.textContent = gettext("Tap the card in column %(column)s.", { column });
    palette.show(others());
    palette.focus();
  }

  const isDeal = places[0].pile === STOCK;
  const dialog = openDialog(
    isDeal ? gettext("Which cards were dealt?") : gettext("Which card turned up?"),
    places.length > 1 && slots,
    question,
    palette.element,
    button(gettext("Choose at random"), guess),
  );
  dialog.classList.add("naming");
  dialog.addEventListener("keydown", (event) => palette.type(event));
  choose(chosen);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? named : null));
  });
}
