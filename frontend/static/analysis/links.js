/** The addresses of the analysis board. A position's own holds all of it, so nothing is stored. */

import { COLUMNS, HIDDEN } from "../rules/cards.js";

const UNKNOWN = "x";
const CARD = /x|[A2-9TJQK][SHDC]/g;
const COLUMN = new RegExp(`^(${CARD.source})*-(${CARD.source})*$`);
const STOCK = new RegExp(`^((${CARD.source}){${COLUMNS}})*$`);

/** @param {Card[]} cards */
const written = (cards) => cards.join("").replaceAll(HIDDEN, UNKNOWN);

/** @param {string} text */
const cardsIn = (text) => (text.match(CARD) ?? []).map((card) => card.replace(UNKNOWN, HIDDEN));

/**
 * It ends in a digit, since chat programs cut a last dot or dash off a link.
 * @param {Position} position
 */
export function boardPath({ suits, columns, down, stock, runs }) {
  const table = columns.map((cards, column) =>
    [cards.slice(0, down[column]), cards.slice(down[column])].map(written).join("-"),
  );
  return `/analysis?table=${table.join(".")}&stock=${written(stock)}&runs=${runs.join("")}&suits=${suits}`;
}

/** @param {Position} position */
export const analysisPath = (position) =>
  `/analysis?position=${encodeURIComponent(JSON.stringify(position))}`;

/**
 * An ended game after that many moves, with the moves before and after.
 * @type {(game: string, move: number) => string}
 */
export const gamePath = (game, move) => `/analysis?game=${game}&move=${move}`;

/**
 * What `boardPath` wrote, or null if the link is damaged. The position may be an impossible one.
 * @param {URLSearchParams} query
 * @returns {Position | null}
 */
export function linkedPosition(query) {
  const [table, stock, runs, suits] = ["table", "stock", "runs", "suits"].map(
    (name) => query.get(name) ?? "",
  );
  const columns = table.split(".");
  const isWhole =
    columns.length === COLUMNS &&
    columns.every((column) => COLUMN.test(column)) &&
    STOCK.test(stock) &&
    /^[SHDC]{0,8}$/.test(runs) &&
    /^[124]$/.test(suits);
  if (!isWhole) return null;
  return {
    suits: Number(suits),
    columns: columns.map(cardsIn),
    down: columns.map((column) => cardsIn(column.split("-")[0]).length),
    stock: cardsIn(stock),
    runs: [...runs],
  };
}

/**
 * The move that the page's address names, or else 0.
 * @param {number} last
 */
export function linkedMove(last) {
  const move = new URLSearchParams(location.search).get("move") ?? "";
  return /^\d+$/.test(move) ? Math.min(Number(move), last) : 0;
}
