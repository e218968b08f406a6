/** Players' names, as links to their profiles. */

import { h } from "../ui/dom.js";

/** @param {string} name */
export const profilePath = (name) => `/players/${encodeURIComponent(name)}`;

/**
 * A banned player has no profile, and nor has what is left of a deleted account.
 * @param {string} name
 * @param {Record<string, string>} [attributes]
 */
export const playerLink = (name, attributes = {}) =>
  /^(Banned|Deleted) /.test(name)
    ? h("span", { class: "name", dir: "auto" }, name)
    : h("a", { class: "name player", href: profilePath(name), dir: "auto", ...attributes }, name);
