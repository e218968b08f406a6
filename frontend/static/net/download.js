/** Saves a file from the API, but only once all of it has come. */

import { h } from "../ui/dom.js";
import { gettext, language } from "../ui/words.js";

/** The browser may still be copying the file for this long after the click. */
const KEPT_MS = 60_000;
/** How each kind of file ends. A proxy may pass off a broken connection as a finished one. */
const ENDINGS = { json: "}\n", csv: "\r\n" };

/** @param {Response} response */
function nameOf(response) {
  const [, encoded, plain] =
    /filename\*=utf-8''(.+)|filename="(.+)"/.exec(
      response.headers.get("Content-Disposition") ?? "",
    ) ?? [];
  return encoded ? decodeURIComponent(encoded) : plain;
}

/**
 * Rejects with a sentence for the player.
 * @param {string} url
 * @param {keyof typeof ENDINGS} kind
 */
async function download(url, kind) {
  const failed = gettext("The download failed, and nothing was saved.");
  const response = await fetch(url, { headers: { "Accept-Language": language } }).catch(() => null);
  const file = response?.ok ? await response.blob().catch(() => null) : null;
  if (!response || !file || (await file.slice(-2).text()) !== ENDINGS[kind]) {
    const refusal = await response?.json().catch(() => null);
    throw new Error(
      [failed, refusal?.error?.message ?? gettext("Try again in a moment.")].join(" "),
    );
  }
  const href = URL.createObjectURL(file);
  h("a", { href, download: nameOf(response) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * Makes a link save its file that way. It ignores clicks while it is at work.
 * @param {HTMLElement} link
 * @param {keyof typeof ENDINGS} kind
 * @param {(fault: string) => void} tell called with "" at each new try
 */
export function savesWhole(link, kind, tell) {
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    if (link.hasAttribute("aria-disabled")) return;
    link.setAttribute("aria-disabled", "true");
    tell("");
    await download(link.getAttribute("href") ?? "", kind).catch((error) => tell(error.message));
    link.removeAttribute("aria-disabled");
  });
  return link;
}
