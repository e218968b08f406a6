/** Reporting a player, a name, a club or a tournament to the moderators. */

import { api } from "../net/api.js";
import { currentPlayer } from "../net/session.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { askInDialog, field } from "../ui/forms.js";
import { toast } from "../ui/toast.js";
import { gettext, pgettext, woven } from "../ui/words.js";

export const MAX_REASON_LENGTH = 500;

/**
 * @param {string} title
 * @param {string} path of what is reported
 * @param {() => Node[]} [choices] further fields
 */
export const complaintButton = (title, path, choices = () => []) =>
  // Translators: to complain to the moderators.
  button(pgettext("verb", "Report"), () => complain(title, path, choices()), {
    class: "button small",
  });

/** @param {string} path a profile's */
export const playerComplaintButton = (path) =>
  complaintButton(gettext("Report this player"), path, () => [
    field(
      gettext("What is wrong"),
      h(
        "select",
        { name: "about" },
        h("option", { value: "conduct" }, gettext("How they behave")),
        h("option", { value: "name" }, gettext("Their name")),
      ),
    ),
  ]);

/** @type {(title: string, path: string, choices: Node[]) => Promise<void>} */
async function complain(title, path, choices) {
  const me = await currentPlayer();
  if (!me || me.guest) {
    const sign_up = h("a", { href: "/signup" }, gettext("Sign up"));
    // Translators: the place holds the link “Sign up”.
    const sentence = gettext("%(sign_up)s to send a report.");
    openDialog(title, h("p", {}, ...woven(sentence, { sign_up })));
    return;
  }
  const reason = h("textarea", {
    name: "reason",
    rows: 3,
    dir: "auto",
    maxlength: MAX_REASON_LENGTH,
  });
  const content = [
    h("p", { class: "muted" }, gettext("Only moderators see a report.")),
    ...choices,
    field(gettext("What looks wrong (optional)"), reason),
  ];
  askInDialog(title, content, gettext("Send report"), async (fields) => {
    await api.post(`${path}/report`, fields);
    toast(gettext("Thank you. An operator will look at it."));
  });
}
