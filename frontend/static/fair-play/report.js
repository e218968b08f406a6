/** Reporting a result to the operator. */

import { api } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { gettext, woven } from "../ui/words.js";
import { MAX_REASON_LENGTH } from "./complaint.js";

const TITLE = gettext("Report a result");

/** @typedef {{game: string | null, player: string}} Result */

/** @param {() => Result[]} results the ended, ranked games that are on show when it is pressed */
export const reportButton = (results) =>
  button(TITLE, () => openReport(results()), { class: "button small report" });

/** @param {Result[]} results */
async function openReport(results) {
  const me = await currentPlayer();
  const others = results.filter(({ player }) => player !== me?.username);
  if (!me || me.guest) {
    const sign_up = h("a", { href: "/signup" }, gettext("Sign up"));
    // Translators: the place holds the link “Sign up”.
    const sentence = gettext("%(sign_up)s to report a result.");
    openDialog(TITLE, h("p", {}, ...woven(sentence, { sign_up })));
  } else if (others.length) {
    ask(others);
  } else {
    toast(gettext("Nobody else has a result here yet."));
  }
}

/** @param {Result[]} results */
function ask(results) {
  const choices = results.map(({ game, player }) => h("option", { value: game }, player));
  const whose = h("select", {}, ...choices);
  const reason = h("textarea", { rows: 3, dir: "auto", maxlength: MAX_REASON_LENGTH });
  const problem = h("p", { class: "error", role: "alert" });
  const send = async () => {
    try {
      await api.post(`/games/${whose.value}/report`, { reason: reason.value });
      dialog.close();
      toast(gettext("Thank you. An operator will look at it."));
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  };
  const dialog = openDialog(
    TITLE,
    h(
      "p",
      { class: "muted" },
      gettext("Only moderators see a report. The result stands until they decide."),
    ),
    h("label", { class: "field" }, gettext("Whose result"), whose),
    h("label", { class: "field" }, gettext("What looks wrong (optional)"), reason),
    problem,
    h(
      "div",
      { class: "row end" },
      button(gettext("Send report"), send, { class: "button primary" }),
    ),
  );
}
