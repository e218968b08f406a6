/** What Game options offers in a practice game. */

import { MAX_DEAL_NUMBER } from "../rules/cards.js";
import { button } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";
import { gettext } from "../ui/words.js";

/** @param {Seed} seed one with a number */
export const dealPath = ({ suits, number }) => `/?suits=${suits}&number=${number}`;

/** @param {Playable} table */
export function challengeButton(table) {
  if (table.game.deal.position) return null;
  const go = async () => location.assign(`/challenges/new?game=${await table.settled()}`);
  return button(gettext("Challenge a friend"), go, { icon: "friend" });
}

/**
 * @param {import("./practice-game.js").PracticeGame} table
 * @param {object} ways
 * @param {() => unknown} ways.restart
 * @param {(number: number) => unknown} ways.byNumber
 * @param {() => unknown} ways.listUnfinished
 */
export function practiceMenu(table, { restart, byNumber, listUnfinished }) {
  const { game } = table;
  const range = { min: 1, max: MAX_DEAL_NUMBER, placeholder: game.deal.number };
  const number = h("input", { type: "number", inputmode: "numeric", required: true, ...range });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(() => byNumber(number.valueAsNumber));
  };
  const askSolver = async () => (await import("./outlook.js")).openOutlook(table);
  const link = location.origin + dealPath(game.deal);
  return h(
    "div",
    { class: "stack this-game" },
    h(
      "div",
      { class: "choices" },
      button(gettext("Restart this deal"), restart, { icon: "restart" }),
      game.status === "playing" && button(gettext("Can I still win?"), askSolver, { icon: "eye" }),
      game.deal.number && button(gettext("Copy deal link"), () => copy(link), { icon: "link" }),
      challengeButton(table),
      button(gettext("Unfinished games"), listUnfinished, { icon: "play" }),
    ),
    h(
      "form",
      { class: "inline-form", onsubmit },
      h("label", { class: "field" }, gettext("Play a deal by number"), number),
      h("button", { class: "button" }, gettext("Play")),
    ),
  );
}
