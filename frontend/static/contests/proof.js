/** Shows that a sealed deal was fixed before anyone played it. */

import { sha256 } from "../rules/sha256.js";
import { h } from "../ui/dom.js";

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

/** @param {{deal: Deal, url: string, round?: number}} contest */
export function commitmentNote({ deal, url, round = 0 }) {
  if (!deal.commitment) return null;
  promises[round] ||= deal.commitment ?? "";
  const promised = promises[round];
  const commitment = h("p", {}, "Commitment: ", h("code", {}, promised));
  const summary = h("summary", {}, "Check this result");
  if (!deal.secret) {
    const why =
      "The solver has won this deal. Its hidden cards stay on the server, which has committed to " +
      "them in advance. When everyone has finished, this page checks that they never changed.";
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
    ? h("b", { class: "kept" }, "✓ The secret matches the commitment")
    : h("b", { class: "error" }, "✗ The secret does not match the commitment");
  return h(
    "details",
    { class: "proof", open: unfolded || !kept, ontoggle },
    summary,
    h("p", {}, verdict),
    h("p", {}, "Secret: ", h("code", {}, deal.secret)),
    commitment,
    h("p", {}, "Check every result yourself: ", h("code", {}, `spider audit ${url}`)),
  );
}
