/** A recovery code, at the one time that it is shown. */

import { button } from "../ui/controls.js";
import { copy } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gettext } from "../ui/words.js";

/** @param {string} code */
export const recoveryCode = (code) => [
  h(
    "p",
    {},
    gettext(
      "Keep this code somewhere safe. It gets you back in if you are locked out, and it will not be shown again.",
    ),
  ),
  h(
    "div",
    { class: "secret row" },
    h("code", { dir: "ltr", id: "recovery-code" }, code),
    button(gettext("Copy"), () => copy(code), { class: "button small" }),
  ),
];
