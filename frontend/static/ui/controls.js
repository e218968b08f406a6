/** The small controls that every page shares. Their styles are in ui/components.css. */

import { SUIT_COUNTS } from "../rules/cards.js";
import { h } from "./dom.js";
import { reviewState, STATUS_NAMES, suitCount } from "./format.js";
import { icon } from "./icons.js";
import { attempt } from "./toast.js";
import { gettext } from "./words.js";

/** @typedef {{icon?: import("./icons.js").IconName, class?: string}} Look */

/**
 * A button whose action may fail, which shows as a toast. It ignores clicks until it is done.
 * @param {string} label
 * @param {() => unknown} action
 * @param {Look} [look]
 */
export function button(label, action, look = {}) {
  let busy = false;
  const onclick = () => {
    if (busy) return;
    const done = attempt(action);
    busy = done !== undefined;
    done?.then(() => {
      busy = false;
    });
  };
  const attributes = { type: "button", class: look.class ?? "button", onclick };
  return h("button", attributes, look.icon && icon(look.icon), h("span", {}, label));
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {Look} [look]
 */
export const linkButton = (label, href, look = {}) =>
  h(
    "a",
    { class: look.class ?? "button", href },
    look.icon && icon(look.icon),
    h("span", {}, label),
  );

/**
 * A row of choices, one of them pressed.
 * @template T
 * @param {string} label
 * @param {[T, string][]} choices
 * @param {T} chosen
 * @param {(value: T) => unknown} onChoose
 */
export function segmented(label, choices, chosen, onChoose) {
  const buttons = choices.map(([value, text], index) => {
    const onclick = () => {
      attempt(() => {
        const outcome = onChoose(value);
        press(index);
        return outcome;
      });
    };
    return h("button", { type: "button", onclick }, text);
  });
  /** @param {number} pressed */
  function press(pressed) {
    for (const [index, each] of buttons.entries()) each.ariaPressed = String(index === pressed);
  }
  press(choices.findIndex(([value]) => value === chosen));
  return h("div", { class: "segmented", role: "group", "aria-label": label }, ...buttons);
}

/**
 * @param {number} suits
 * @param {(suits: number) => unknown} onChoose
 */
export const suitPicker = (suits, onChoose) =>
  segmented(
    gettext("Suits"),
    SUIT_COUNTS.map((count) => [count, suitCount(count)]),
    suits,
    onChoose,
  );

/**
 * Large numbers, each under its label.
 * @param {Record<string, import("./dom.js").Child>} values
 */
export const figures = (values) =>
  h(
    "dl",
    { class: "figures" },
    ...Object.entries(values).map(([label, value]) =>
      h("div", {}, h("dt", {}, label), h("dd", {}, value)),
    ),
  );

/**
 * How a game ended. Only a win that counts is green.
 * @param {Pick<Attempt, "status" | "held" | "voided">} game
 * @param {string} [detail] follows a win that counts
 */
export function outcomeBadge(game, detail = "") {
  const [name, state] = [STATUS_NAMES[game.status], reviewState(game)];
  if (state)
    return h(
      "span",
      { class: "badge" },
      gettext("%(outcome)s, %(review)s", { outcome: name, review: state }),
    );
  if (game.status !== "won") return h("span", { class: "badge" }, name);
  return h("span", { class: "badge good" }, `${name} ${detail}`.trim());
}
