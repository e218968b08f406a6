/** Players' names, as links to their profiles. */

import { h } from "../ui/dom.js";

/** @param {string} name */
export const profilePath = (name) => `/players/${encodeURIComponent(name)}`;

/**
 * What is left of a deleted account has no profile.
 * @param {string} name
 * @param {Record<string, string>} [attributes]
 */
export const playerLink = (name, attributes = {}) =>
  name.startsWith("Deleted ")
    ? h("span", { class: "name", dir: "auto" }, name)
    : h("a", { class: "name player", href: profilePath(name), dir: "auto", ...attributes }, name);
