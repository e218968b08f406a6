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
 * @returns {Promise<() => Promise<void>>} reads the pages that are open again
 */
export async function showPages(container, path, show, whenEmpty) {
  /** @type {{entries: Row[], next: string | null}[]} */
  let pages = [];
  const mine = {};
  latest.set(container, mine);
  /** @type {(kept: typeof pages, count: number) => Promise<void>} */
  async function load(kept, count) {
    const read = [...kept];
    for (let url = kept.at(-1)?.next ?? path; url && read.length < count; ) {
      read.push(await api.get(url));
      url = read.at(-1)?.next ?? "";
    }
    const isOutrun = latest.get(container) !== mine || count < pages.length;
    if (isOutrun || JSON.stringify(read) === JSON.stringify(pages)) return;
    pages = read;
    const rows = read.flatMap(({ entries }) => entries);
    const list = rows.length ? show(rows) : h("p", { class: "empty" }, whenEmpty);
    const more = () => load(pages, pages.length + 1);
    fill(container, list, Boolean(read.at(-1)?.next) && button(gettext("Show more"), more));
  }
  await load([], 1);
  return () => load([], pages.length);
}

/**
 * `showPages`, and again from time to time.
 * @template Row
 * @param {HTMLElement} container
 * @param {string} path
 * @param {(rows: Row[]) => Node} show
 * @param {string} whenEmpty
 */
export function keepShowingPages(container, path, show, whenEmpty) {
  return attempt(async () => {
    const reload = await patiently(() => showPages(container, path, show, whenEmpty));
    setInterval(() => document.hidden || reload().catch(() => {}), REFRESH_MS);
  });
}
