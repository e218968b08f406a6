/** Modal dialogs. Escape, the close button and a click outside all close them. */

import { button } from "./controls.js";
import { h } from "./dom.js";
import { raiseToast, toast } from "./toast.js";
import { gettext, pgettext } from "./words.js";

let opened = 0;

/**
 * Shows a dialog, which leaves the page when it closes.
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 */
export function openDialog(title, ...content) {
  const id = `dialog-title-${++opened}`;
  const close = button(pgettext("a dialog", "Close"), () => dialog.close(), {
    icon: "close",
    class: "button icon-only",
  });
  const onclose = () => {
    raiseToast();
    dialog.remove();
  };
  const dialog = h(
    "dialog",
    { "aria-labelledby": id, onclose },
    h("div", { class: "stack" }, h("header", {}, h("h2", { id }, title), close), ...content),
  );
  dialog.addEventListener("mousedown", ({ target, detail }) => {
    // The second half of a double-click that opened the dialog must not close it.
    if (target === dialog && detail < 2) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  raiseToast();
  return dialog;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} yes the label of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function confirmed(title, text, yes) {
  const go = button(yes, () => dialog.close("yes"), { class: "button primary" });
  const cancel = button(gettext("Cancel"), () => dialog.close());
  const dialog = openDialog(title, h("p", {}, text), h("div", { class: "row end" }, cancel, go));
  go.focus();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * Copies text. Browsers allow that only over HTTPS or on localhost; elsewhere it is shown selected.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(gettext("Copied."));
  } catch {
    const field = h(
      "textarea",
      { readonly: true, dir: "auto", rows: 3, "aria-label": gettext("Text to copy") },
      text,
    );
    openDialog(gettext("Copy this"), field);
    field.focus();
    field.select();
  }
}
