/** Small cards to tap, and the deck laid out in them with how many of each are left. */

import { HIDDEN, RANKS } from "../rules/cards.js";
import { index } from "../table/glyphs.js";
import { cardName } from "../table/labels.js";
import { fill, h } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";
import { cardsLeft, suitsOf } from "./deck.js";

/** @type {(width: number) => Record<string, number>} */
export const arrowSteps = (width) => ({
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -width,
  ArrowDown: width,
});

/** @param {Card} card */
export const nameOf = (card) => (card === HIDDEN ? gettext("an unknown card") : cardName(card));

/**
 * A button if it has an `onclick`, and otherwise a picture.
 * @param {Card} card
 * @param {Record<string, unknown>} attributes
 */
export function chip(card, attributes) {
  const kind = attributes.onclick ? { type: "button" } : { role: "img" };
  const all = { class: "chip", "data-chip": card, ...kind, ...attributes };
  const element = h(attributes.onclick ? "button" : "span", all);
  if (card !== HIDDEN)
    element.innerHTML = `<svg viewBox="0 0 38 20" aria-hidden="true">${index(card)}</svg>`;
  return element;
}

export class Palette {
  element = h("div", { class: "palette", role: "group", "aria-label": gettext("Cards left") });
  #suits = 1;
  /** The chip that Tab comes to. */
  #current = 0;
  #typedRank = "";
  #onPick;

  /** @param {(card: Card) => void} [onPick] without it, the cards are only shown */
  constructor(onPick) {
    this.#onPick = onPick;
    this.element.addEventListener("keydown", (event) => {
      const step = arrowSteps(RANKS.length)[event.key];
      if (!step || !this.element.children[this.#current + step]) return;
      event.preventDefault();
      this.#rove(this.#current + step, true);
    });
  }

  /** @param {Position} position */
  show(position) {
    const [left, onPick] = [cardsLeft(position), this.#onPick];
    const hadFocus = this.element.contains(document.activeElement);
    this.#suits = position.suits;
    const cards = suitsOf(position.suits).flatMap((suit) => [...RANKS].map((rank) => rank + suit));
    const chips = cards.map((card, at) => {
      const count = Math.max(0, left.get(card) ?? 0);
      const label = ngettext("%(card)s, %(count)s left", "%(card)s, %(count)s left", count, {
        card: cardName(card),
      });
      const pick = () => {
        this.#current = at;
        onPick?.(card);
      };
      return chip(card, { "aria-label": label, "data-left": count, onclick: onPick && pick });
    });
    fill(this.element, ...chips);
    if (onPick) this.#rove(this.#current % chips.length, hadFocus);
  }

  focus() {
    this.#rove(this.#current, true);
  }

  /**
   * A card can be typed: its rank, and then its suit if there is more than one.
   * @param {KeyboardEvent} event
   */
  type(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.key.length > 1) return;
    const [key, suits] = [event.key.toUpperCase().replace("0", "T"), suitsOf(this.#suits)];
    const [rank, suit] = suits.length === 1 ? [key, suits[0]] : [this.#typedRank, key];
    this.#typedRank = key;
    if ([...RANKS].includes(rank) && suits.includes(suit)) this.#onPick?.(rank + suit);
  }

  /** @type {(at: number, focus: boolean) => void} */
  #rove(at, focus) {
    const chips = [...this.element.querySelectorAll("button")];
    this.#current = at;
    for (const each of chips) each.tabIndex = each === chips[at] ? 0 : -1;
    if (focus) chips[at].focus({ preventScroll: true });
  }
}
