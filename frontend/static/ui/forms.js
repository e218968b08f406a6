/** Forms that are sent to the API. */

import { byId } from "./dom.js";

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
      // The API puts the name of the field first, which people do not need.
      problem.textContent = /** @type {Error} */ (error).message.replace(/^[a-z_]+: /, "");
    }
    form.ariaBusy = null;
  });
  for (const submit of form.querySelectorAll("button")) submit.disabled = false;
}
