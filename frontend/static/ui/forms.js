/** Forms that are sent to the API. */

import { openDialog } from "./dialog.js";
import { byId, h } from "./dom.js";

/**
 * Handles a form of the page's template. A failure shows in its `.error`, and keeps what was typed.
 * @param {string} id
 * @param {(fields: Record<string, string>) => Promise<unknown>} send
 */
export function onSubmit(id, send) {
  const form = /** @type {HTMLFormElement} */ (byId(id));
  const problem = /** @type {HTMLElement} */ (form.querySelector(".error"));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    problem.textContent = "";
    try {
      await send(Object.fromEntries([...new FormData(form)].map(([k, v]) => [k, String(v)])));
      form.reset();
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
    form.ariaBusy = null;
  });
  for (const submit of form.querySelectorAll("button")) submit.disabled = false;
}

/**
 * A field under its label.
 * @param {string} label
 * @param {...import("./dom.js").Child} content
 */
export const field = (label, ...content) => h("label", { class: "field" }, label, ...content);

/**
 * @param {string} name
 * @param {(string | number)[]} values
 */
export const select = (name, values) =>
  h("select", { name }, ...values.map((value) => h("option", { value }, value)));

/**
 * A form in a dialog, which closes once `send` has succeeded.
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @param {string} yes the label of the button that sends it
 * @param {(fields: Record<string, string>) => Promise<unknown>} send
 */
export function askInDialog(title, content, yes, send) {
  const problem = h("p", { class: "error", role: "alert" });
  const go = h("button", { class: "button primary" }, yes);
  const form = h("form", { class: "stack", id: "asking" }, ...content, problem, go);
  const dialog = openDialog(title, form);
  onSubmit(form.id, (fields) => send(fields).then(() => dialog.close()));
  /** @type {HTMLElement | null} */ (form.querySelector("input, select"))?.focus();
}
