/** Sets a position up: choose a place on the table, and tap the card that lies there. */

import { COLUMNS, HIDDEN, RUNS_TO_WIN } from "../rules/cards.js";
import { STOCK } from "../table/piles.js";
import { button, suitPicker } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { gettext, pgettext } from "../ui/words.js";
import { cardAt, cardsLeft, faultsOf, pilesOf, suitsOf, withCards } from "./deck.js";
import * as draft from "./draft.js";
import { arrowSteps, chip, nameOf, Palette } from "./palette.js";

/** @typedef {import("./deck.js").Place} Place */

const [MOST_DEALS, MOST_FACE_DOWN] = [5, 30];
const SMALL = { class: "button small" };
/** @type {Record<string, string>} */
const RUN_LABELS = {
  S: gettext("Finished runs of spades"),
  H: gettext("Finished runs of hearts"),
  D: gettext("Finished runs of diamonds"),
  C: gettext("Finished runs of clubs"),
};

/** @type {(label: string, value: number, most: number, set: (value: number) => void) => Node} */
function stepper(label, value, most, set) {
  /** @type {(sign: string, name: string, to: number, isOff: boolean) => Node} */
  const step = (sign, name, to, isOff) => {
    const state = { "aria-label": name, "aria-disabled": isOff && "true" };
    return h("button", { ...SMALL, ...state, onclick: () => isOff || set(to) }, sign);
  };
  return h(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    h("span", {}, label),
    step("−", gettext("One fewer"), value - 1, value <= 0),
    h("b", {}, value),
    step("+", gettext("One more"), value + 1, value >= most),
  );
}

/**
 * Fills an element anew, and gives the focus to the button that takes the focused one's place.
 * @type {(element: Element, ...children: import("../ui/dom.js").Child[]) => void}
 */
function refill(element, ...children) {
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().findIndex((each) => each.matches(":focus"));
  fill(element, ...children);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1))?.focus({ preventScroll: true });
}

/**
 * @typedef {object} Ways
 * @property {(position: Position) => void} changed
 * @property {(position: Position) => void} analyse
 * @property {() => void} paste
 */

export class Editor {
  /** @type {Place} a card, or the end of a column */
  #place;
  #piles = h("div", { class: "piles", role: "group", "aria-label": gettext("Columns") });
  #tools = h("div", { class: "row" });
  #suits = h("div", { class: "row" });
  #counts = h("div", { class: "stack counts" });
  #faults = h("div", { class: "stack faults", role: "status", tabindex: -1 });
  #palette = new Palette((card) => {
    this.#put(card);
    this.#chosen.scrollIntoView({ block: "nearest" });
  });
  #position;
  #ways;

  /**
   * @param {HTMLElement} main its children are replaced
   * @param {Position} position
   * @param {Ways} ways
   */
  constructor(main, position, ways) {
    this.#position = position;
    this.#ways = ways;
    this.#place = this.#endOf(0);
    const dock = h("div", { class: "dock" }, this.#tools, this.#palette.element);
    const felt = h("div", { class: "felt" }, this.#piles, dock);
    felt.addEventListener("keydown", (event) => this.#palette.type(event));
    this.#piles.addEventListener("keydown", (event) => this.#onKey(event));
    const go = button(gettext("Analyse"), () => this.#analyse(), { class: "button primary" });
    const again = button(gettext("Clear the table"), () => this.#clear());
    const about = gettext(
      "Choose a column, and tap its face-up cards in the deck, the buried one first. Cards that you cannot see may stay unknown.",
    );
    main.className = "page editor";
    fill(
      main,
      h("h1", {}, gettext("Analysis board")),
      h("p", { class: "muted" }, about),
      h("div", { class: "row" }, this.#suits, button(gettext("Paste a position"), ways.paste)),
      h(
        "div",
        { class: "bench" },
        felt,
        h("div", { class: "panel stack" }, this.#counts, this.#faults, go, again),
      ),
    );
    this.#show();
  }

  get #chosen() {
    return /** @type {HTMLElement} */ (this.#piles.querySelector("[aria-pressed=true]"));
  }

  /** @param {number} pile */
  #endOf(pile, position = this.#position) {
    return { pile, row: position.columns[pile].length };
  }

  /** @type {(position: Position, place?: Place) => void} */
  #change(position, place = this.#place) {
    const wasAtEnd = place === this.#place && !cardAt(this.#position, place);
    this.#position = position;
    const isGone = wasAtEnd || !cardAt(position, place);
    this.#place = isGone ? this.#endOf(place.pile % STOCK) : place;
    this.#ways.changed(position);
    this.#show();
  }

  /** @param {Card} card a known one leads on to the next unknown card of its pile */
  #put(card) {
    const [position, place] = [this.#position, this.#place];
    if (!cardAt(position, place)) return this.#change(draft.withFaceUp(position, place, card));
    const cards = pilesOf(position)[place.pile];
    const next = card === HIDDEN ? place.row : cards.indexOf(HIDDEN, place.row + 1);
    const last = place.pile === STOCK ? place.row : cards.length;
    this.#change(withCards(position, [place], [card]), { ...place, row: next < 0 ? last : next });
  }

  /** At the end of a column, its last card goes. */
  #remove() {
    const { pile, row } = this.#place;
    if (pile === STOCK) return this.#put(HIDDEN);
    const last = this.#endOf(pile).row - 1;
    if (last >= 0) this.#change(draft.without(this.#position, { pile, row: Math.min(row, last) }));
  }

  async #clear() {
    const warning = gettext("The cards that you have placed will be taken off the table.");
    if (!(await confirmed(gettext("Clear the table"), warning, gettext("Clear the table")))) return;
    const position = draft.blank(this.#position.suits);
    this.#change(position, this.#endOf(0, position));
  }

  #analyse() {
    if (faultsOf(this.#position).length) this.#faults.focus();
    else this.#ways.analyse(this.#position);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const step = arrowSteps(COLUMNS)[event.key];
    if (step) this.#choose(this.#neighbour(step));
    else if (["Backspace", "Delete"].includes(event.key)) this.#remove();
    else return;
    event.preventDefault();
  }

  /**
   * The stock lies below the ends of the columns.
   * @param {number} step
   * @returns {Place}
   */
  #neighbour(step) {
    const [{ pile, row }, position] = [this.#place, this.#position];
    if (pile === STOCK) {
      if (row + step < 0) return this.#endOf(row);
      return position.stock[row + step] ? { pile, row: row + step } : this.#place;
    }
    if (Math.abs(step) === 1) return this.#endOf((pile + step + COLUMNS) % COLUMNS);
    if (step < 0) return { pile, row: Math.max(0, row - 1) };
    if (cardAt(position, this.#place)) return { pile, row: row + 1 };
    return position.stock.length ? { pile: STOCK, row: pile } : this.#place;
  }

  /** @param {Place} place */
  #choose(place) {
    this.#place = place;
    this.#show(true);
  }

  #show(focus = this.#piles.contains(document.activeElement)) {
    const position = this.#position;
    const left = cardsLeft(position);
    const piles = pilesOf(position).map((cards, pile) =>
      cards.map((_, row) => this.#chip({ pile, row }, left)),
    );
    fill(
      this.#piles,
      ...piles.slice(0, STOCK).map((chips, pile) => this.#column(pile, chips)),
      piles[STOCK].length > 0 && h("p", {}, gettext("The stock, with the next deal first")),
      ...piles[STOCK],
    );
    if (focus) this.#chosen.focus();
    this.#palette.show(position);
    refill(this.#tools, ...this.#toolsHere());
    refill(
      this.#suits,
      suitPicker(position.suits, (suits) => this.#change({ ...position, suits })),
    );
    refill(this.#counts, ...this.#steppers());
    const faults = faultsOf(position);
    const told = faults.length ? faults : [gettext("This position is ready.")];
    this.#faults.classList.toggle("error", faults.length > 0);
    if (told.join("") !== this.#faults.textContent)
      fill(this.#faults, ...told.map((text) => h("p", {}, text)));
  }

  /** @type {(place: Place, label: string) => Record<string, unknown>} */
  #choosing(place, label) {
    const isChosen = place.pile === this.#place.pile && place.row === this.#place.row;
    return {
      "aria-label": label,
      "aria-pressed": String(isChosen),
      tabindex: isChosen ? 0 : -1,
      onclick: () => this.#choose(place),
    };
  }

  /** @type {(place: Place, left: Map<Card, number>) => Node} */
  #chip(place, left) {
    const card = cardAt(this.#position, place);
    const isDown = place.pile === STOCK || place.row < this.#position.down[place.pile];
    const values = { column: place.pile + 1, number: place.row + 1, card: nameOf(card) };
    let label = gettext("Column %(column)s, face up: %(card)s", values);
    if (isDown) label = gettext("Column %(column)s, face down: %(card)s", values);
    if (place.pile === STOCK) label = gettext("Card %(number)s of the stock: %(card)s", values);
    const marks = { "data-down": isDown, "data-surplus": (left.get(card) ?? 0) < 0 };
    return chip(card, { ...this.#choosing(place, label), ...marks });
  }

  /** @type {(pile: number, chips: Node[]) => Node} */
  #column(pile, chips) {
    const label = gettext("Add a card to column %(column)s", { column: pile + 1 });
    const end = h("button", { class: "end", ...this.#choosing(this.#endOf(pile), label) }, "+");
    return h("div", {}, h("small", { "aria-hidden": "true" }, pile + 1), ...chips, end);
  }

  #toolsHere() {
    const [position, place] = [this.#position, this.#place];
    const forget = button(pgettext("a card", "Unknown"), () => this.#put(HIDDEN), SMALL);
    if (place.pile === STOCK) return [forget];
    const remove = button(gettext("Remove a card"), () => this.#remove(), SMALL);
    const turn = () => this.#change(draft.turnedOver(position, place));
    if (cardAt(position, place)) return [button(gettext("Turn over"), turn, SMALL), forget, remove];
    const faceDown = stepper(
      gettext("Face down"),
      position.down[place.pile],
      MOST_FACE_DOWN,
      (count) => this.#change(draft.withFaceDown(position, place.pile, count)),
    );
    return [faceDown, remove];
  }

  /** Runs of a suit that the deck no longer has can still be taken away. */
  #steppers() {
    const position = this.#position;
    const { suits, stock, runs } = position;
    return [
      stepper(gettext("Deals left"), stock.length / COLUMNS, MOST_DEALS, (deals) =>
        this.#change(draft.withDeals(position, deals)),
      ),
      ...[...new Set([...suitsOf(suits), ...runs])].map((suit) => {
        const count = runs.filter((each) => each === suit).length;
        return stepper(RUN_LABELS[suit], count, RUNS_TO_WIN / suits, (wanted) =>
          this.#change(draft.withRuns(position, suit, wanted)),
        );
      }),
    ];
  }
}
