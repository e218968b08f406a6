/** gettext("Can I still win?"): the solver's answer about a practice game. */

import { api, wait } from "../net/api.js";
import { button } from "../ui/controls.js";
import { closeDialogs, confirmed, openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";

const TITLE = gettext("Can I still win?");
const POLL_MS = 300;
/** @type {Record<Winnability, [string, string]>} */
const ANSWERS = {
  winnable: [gettext("Yes."), gettext("The solver found a way to win from here.")],
  lost: [gettext("Not from here."), gettext("This position is proven lost.")],
  unknown: [
    gettext("No win found."),
    gettext("The search ran out of time, so the game is not proven lost."),
  ],
};

/** @typedef {import("./practice-game.js").PracticeGame} PracticeGame */

/** @param {PracticeGame} table */
export async function openOutlook(table) {
  closeDialogs();
  const warning = gettext(
    "The solver looks at the hidden cards to answer, so this game will be marked as assisted.",
  );
  if (!table.game.assisted && !(await confirmed(TITLE, warning, gettext("Ask the solver")))) return;
  const answer = h("div", { class: "stack answer", role: "status" }, gettext("Searching…"));
  const label = gettext("This answer comes from looking at the hidden cards.");
  const dialog = openDialog(TITLE, answer, h("p", { class: "muted" }, label));
  try {
    const path = `/games/${await table.settled()}/outlook`;
    /** @type {Outlook} */
    let outlook = await api.post(path);
    while (dialog.open && ["waiting", "running"].includes(outlook.status)) {
      await wait(POLL_MS);
      outlook = await api.get(path);
    }
    if (!outlook.verdict) throw new Error(gettext("The search failed. Ask again in a moment."));
    const [short, long] = ANSWERS[outlook.verdict];
    fill(answer, h("p", { class: "outlook" }, short), h("p", {}, long), ...wayBack(table, outlook));
  } catch (error) {
    fill(answer, h("p", { class: "error" }, /** @type {Error} */ (error).message));
  }
}

/**
 * @param {PracticeGame} table
 * @param {Outlook} outlook
 */
function wayBack(table, { undos, move_count }) {
  if (undos === 0) return [];
  if (undos === null)
    return [h("p", {}, gettext("No win was found from any earlier position either."))];
  const goBack = async () => {
    closeDialogs();
    if (table.progress.moveCount !== move_count)
      throw new Error(gettext("The game has moved on. Ask again."));
    table.takeBack(undos);
  };
  const label = ngettext("Go back %(count)s move", "Go back %(count)s moves", undos);
  return [
    h(
      "p",
      {},
      ngettext(
        "The last position that is proven winnable was %(count)s move ago.",
        "The last position that is proven winnable was %(count)s moves ago.",
        undos,
      ),
    ),
    button(label, goBack, { icon: "undo", class: "button primary" }),
  ];
}
