/** Shows that a sealed deal was fixed before anyone played it. */

import { sha256 } from "../rules/sha256.js";
import { h } from "../ui/dom.js";
import { gettext, woven } from "../ui/words.js";

/**
 * For each round, the first that this page was shown, which is the one that a secret must match.
 * @type {string[]}
 */
const promises = [];
/** The note stays unfolded when the secret arrives. */
let unfolded = false;

/** @param {Event} event */
function ontoggle({ target }) {
  unfolded = /** @type {HTMLDetailsElement} */ (target).open;
}

/** @type {(sentence: string, code: string) => HTMLElement} */
const withCode = (sentence, code) =>
  h("p", {}, ...woven(sentence, { code: h("code", { dir: "ltr" }, code) }));

/** @param {{deal: Deal, url: string, round?: number}} contest */
export function commitmentNote({ deal, url, round = 0 }) {
  if (!deal.commitment) return null;
  promises[round] ||= deal.commitment ?? "";
  const promised = promises[round];
  const commitment = withCode(gettext("Commitment: %(code)s"), promised);
  const summary = h("summary", {}, gettext("Check this result"));
  if (!deal.secret) {
    const why = gettext(
      "The solver has won this deal. Its hidden cards stay on the server, which has committed to them in advance. When everyone has finished, this page checks that they never changed.",
    );
    return h(
      "details",
      { class: "proof", open: unfolded, ontoggle },
      summary,
      h("p", {}, why),
      commitment,
    );
  }
  const kept = sha256(`spider-commit-v1:${deal.suits}:${deal.secret}`) === promised;
  const verdict = kept
    ? h("b", { class: "kept" }, gettext("✓ The secret matches the commitment"))
    : h("b", { class: "error" }, gettext("✗ The secret does not match the commitment"));
  return h(
    "details",
    { class: "proof", open: unfolded || !kept, ontoggle },
    summary,
    h("p", {}, verdict),
    withCode(gettext("Secret: %(code)s"), deal.secret),
    commitment,
    withCode(gettext("Check every result yourself: %(code)s"), `spider audit ${url}`),
  );
}
