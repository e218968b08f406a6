/** Tables of entries from the API. */

import { api, patiently } from "../net/api.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { attempt } from "./toast.js";
import { gettext } from "./words.js";

/**
 * @template Row
 * @typedef {{title: import("./dom.js").Child, cell: (row: Row) => import("./dom.js").Child, class?: string, untitled?: boolean}} Column
 */

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => boolean} [isMine]
 */
export function dataTable(columns, rows, isMine) {
  const heads = columns.map(({ title, untitled, class: kind }) =>
    h("th", { class: kind }, h("span", { class: untitled && "visually-hidden" }, title)),
  );
  const lines = rows.map((row) => {
    const cells = columns.map((column) => h("td", { class: column.class }, column.cell(row)));
    return h("tr", { class: isMine?.(row) && "mine" }, ...cells);
  });
  return h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...lines));
}

export const REFRESH_MS = 10_000;

/** The list that each container was last asked to show; a slower, older answer is dropped. */
const latest = new WeakMap();

/**
 * Shows a paged list's first page, and the next at the press of a button.
 * @template Row
 * @param {HTMLElement} container
 * @param {string} path
 * @param {(rows: Row[]) => Node} show
 * @param {string} whenEmpty
 */
export async function showPages(container, path, show, whenEmpty) {
  /** @type {Row[]} */
  const rows = [];
  latest.set(container, rows);
  /** @param {string} url */
  async function load(url) {
    const { entries, next } = await api.get(url);
    if (latest.get(container) !== rows) return;
    rows.push(...entries);
    const list = rows.length ? show(rows) : h("p", { class: "empty" }, whenEmpty);
    fill(container, list, next && button(gettext("Show more"), () => load(next)));
  }
  await load(path);
}

/**
 * `showPages`, and again from time to time, unless the reader is using the list or has opened more.
 * @template Row
 * @param {HTMLElement} container
 * @param {string} path
 * @param {(rows: Row[]) => Node} show
 * @param {string} whenEmpty
 */
export async function keepShowingPages(container, path, show, whenEmpty) {
  const load = () => showPages(container, path, show, whenEmpty);
  await attempt(() => patiently(load));
  let firstPage = latest.get(container).length;
  setInterval(async () => {
    const inUse = container.matches(":focus-within") || latest.get(container).length > firstPage;
    if (document.hidden || inUse) return;
    await load().catch(() => {});
    firstPage = latest.get(container).length;
  }, REFRESH_MS);
}
