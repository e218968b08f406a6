/** A first visit's welcome, which lies on the table until the first move. */

import { COLUMNS } from "../rules/cards.js";
import { bestTarget } from "../rules/choices.js";
import { button, linkButton } from "../ui/controls.js";
import { byId } from "../ui/dom.js";
import { gettext, isolated } from "../ui/words.js";

/**
 * @param {import("../game/live.js").LiveGame} live
 * @param {Position | null} position null for a deal from a link, which may be a friend's to beat
 */
export function welcome(live, position) {
  const move =
    position &&
    Array.from({ length: COLUMNS }, (_, source) => {
      const target = bestTarget(position, source, 1);
      return target === undefined ? null : { source, target, count: 1 };
    }).find(Boolean);
  const own = byId("seat").dataset.welcome;
  const sentences = [
    own && isolated(own),
    gettext("Welcome! Clear the table by building runs from king down to ace."),
    gettext("To move a card, drag it or tap it and then a card one rank higher."),
    move && gettext("Try the marked move."),
  ];
  const dismiss = () => {
    live.point(null);
    live.offer(null);
  };
  live.offer({
    text: sentences.filter(Boolean).join(" "),
    actions: [
      button(gettext("Got it"), dismiss, { class: "button primary" }),
      linkButton(gettext("Learn to play"), "/learn"),
    ],
  });
  live.point(move ?? null);
}
