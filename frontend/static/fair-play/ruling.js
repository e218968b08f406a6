/** Tells a player why a result of theirs is held or voided, and whom to ask. */

import { api } from "../net/api.js";
import { button, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { gettext, pgettext } from "../ui/words.js";

/** @type {Map<string, Promise<Ruling>>} */
const asked = new Map();

/** @param {Ruling} ruling */
const inWords = ({ news, signs, review }) =>
  [
    h("p", {}, news),
    review !== "approved" &&
      signs?.length &&
      h("ul", { class: "points" }, ...signs.map(({ message }) => h("li", {}, message))),
  ].filter((part) => part instanceof Node);

/**
 * Puts the server's words in place of what `element` says, unless that has changed meanwhile.
 * @param {Element} element
 * @param {Game} game one that is held or voided
 */
export function explain(element, { id, held, voided, deal }) {
  const [state, before] = [[id, held, voided, deal.secret].join(), element.firstChild];
  const ruling = asked.get(state) ?? api.get(`/games/${id}/ruling`);
  asked.set(state, ruling);
  ruling.then(
    (found) => element.firstChild === before && fill(element, ...inWords(found)),
    () => asked.delete(state),
  );
}

/** @param {Game} game one that is held or voided */
export function whyButton({ id }) {
  const open = async () =>
    openDialog(gettext("Your result"), ...inWords(await api.get(`/games/${id}/ruling`)));
  return button(gettext("Why?"), open, { class: "button small" });
}

/** @param {Ruling} ruling from the inbox */
export const rulingLine = (ruling) =>
  h(
    "li",
    {},
    h(
      "div",
      { class: "stack" },
      ...inWords(ruling),
      h(
        "div",
        { class: "row" },
        button(gettext("Dismiss"), () => api.post(`/games/${ruling.game}/ruling/seen`), {
          class: "button small",
        }),
        ruling.contest &&
          linkButton(pgettext("a link to a result", "See"), ruling.contest.url, {
            class: "button small primary",
          }),
      ),
    ),
  );
