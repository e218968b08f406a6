/** A column too long to read gets a button, which spreads its cards out in a dialog. */

import { COLUMNS, HIDDEN } from "../rules/cards.js";
import { runLength } from "../rules/rules.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";
import { face } from "./faces.js";
import { cardName } from "./labels.js";

/** A column is crowded when less than this many pixels show of a face-up card. */
const READABLE_STRIP = 17;

/**
 * One button for each column, all hidden.
 * @param {(column: number) => void} open
 */
export const zoomButtons = (open) =>
  Array.from({ length: COLUMNS }, (_, column) => {
    const look = { icon: /** @type {const} */ ("zoom"), class: "zoom icon-only" };
    const made = button(
      gettext("Spread out column %(column)s", { column: column + 1 }),
      () => open(column),
      look,
    );
    made.addEventListener("pointerdown", (event) => event.stopPropagation());
    made.hidden = true;
    return made;
  });

/** @param {import("./layout.js").Spot[]} faceUp a column's, from the top of the screen down */
export const isCrowded = (faceUp) => faceUp.length > 1 && faceUp[0].strip < READABLE_STRIP;

/**
 * @param {Position} position
 * @param {number} source
 * @param {((grip: import("./table.js").Grip) => void) | null} onPick makes the last run pressable
 */
export function openZoom(position, source, onPick) {
  const down = position.down[source];
  const faceUp = position.columns[source].slice(down);
  const free = onPick ? runLength(position, source) : 0;
  const cards = faceUp.map((card, row) => {
    const count = faceUp.length - row;
    const onclick = () => {
      dialog.close();
      onPick?.({ source, count });
    };
    const look = {
      class: "card",
      "aria-label": cardName(card),
      "data-card": card !== HIDDEN && card,
    };
    const made =
      count <= free
        ? h("button", { ...look, type: "button", onclick })
        : h("span", { ...look, role: "img" });
    if (card !== HIDDEN) made.innerHTML = face(card);
    return made;
  });
  const notes = [
    down > 0 &&
      ngettext(
        "These lie on %(count)s face-down card.",
        "These lie on %(count)s face-down cards.",
        down,
      ),
    free > 0 && gettext("Choose an outlined card to pick it up."),
  ].filter(Boolean);
  const dialog = openDialog(
    gettext("Column %(column)s", { column: source + 1 }),
    h("div", { class: "spread compact" }, ...cards),
    notes.length > 0 && h("p", { class: "muted" }, notes.join(" ")),
  );
}
