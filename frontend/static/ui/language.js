/** The language switch. A cookie holds the choice, which is passed on to the player's account. */

import { api } from "../net/api.js";
import { byId, fill, h } from "./dom.js";
import { capitalised } from "./format.js";
import { language } from "./words.js";

const YEAR_SECONDS = 365 * 86_400;

/** @param {string} code */
const ownName = (code) =>
  capitalised(new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code);

/**
 * A service worker cannot read cookies, so it finds the language of the offline pages here.
 * @param {string} code
 */
async function tellWorker(code) {
  const cache = await caches.open("language");
  await cache.put("/language", new Response(code));
}

export function setUpLanguage() {
  const picker = /** @type {HTMLSelectElement} */ (byId("language"));
  const codes = picker.dataset.codes?.trim().split(" ") ?? [];
  const options = codes.map((code) =>
    h("option", { value: code, lang: code, selected: code === language }, ownName(code)),
  );
  fill(picker, ...options);
  picker.addEventListener("change", async () => {
    // biome-ignore lint/suspicious/noDocumentCookie: Safari and Firefox got the Cookie Store late
    document.cookie = `language=${picker.value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
    await tellWorker(picker.value).catch(() => {});
    location.reload();
  });
  const { player, savedLanguage, offline } = document.body.dataset;
  if (offline === undefined) tellWorker(language).catch(() => {});
  const isChosen = document.cookie.split("; ").includes(`language=${language}`);
  if (player && isChosen && savedLanguage !== language) {
    api.post("/me/language", { language }).catch(() => {}); // the next page tries again
  }
}
