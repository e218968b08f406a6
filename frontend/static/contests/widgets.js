/** Pieces that the pages of challenges, tournaments and clubs are made of. */

import { playerLink } from "../people/links.js";
import { button, linkButton } from "../ui/controls.js";
import { suitMarks } from "../ui/deal-marks.js";
import { copy } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { gettext, pgettext } from "../ui/words.js";

/** @typedef {import("../ui/dom.js").Child} Child */

const builtFor = new WeakMap();

/**
 * Fills an element only when `facts` have changed, so that a push takes nobody's focus or click.
 * @param {Element} element
 * @param {unknown} facts all that the content depends on
 * @param {() => Child[]} build
 */
export function refill(element, facts, build) {
  const key = JSON.stringify(facts);
  if (builtFor.get(element) === key) return;
  if (!builtFor.has(element)) ignoreStrayClicks(element);
  builtFor.set(element, key);
  const focused = element.contains(document.activeElement);
  fill(element, ...build());
  if (focused) /** @type {HTMLElement | null} */ (element.querySelector("button, select"))?.focus();
}

/**
 * The second half of a double-click must not press the control that the first has put there.
 * @param {Element} element
 */
function ignoreStrayClicks(element) {
  let pressedFor = "";
  const check = (/** @type {Event} */ event) => {
    const isSecond = event instanceof MouseEvent && event.detail > 1;
    if (!isSecond) pressedFor = builtFor.get(element);
    else if (pressedFor !== builtFor.get(element)) event.stopPropagation();
  };
  element.addEventListener("click", check, { capture: true });
}

/** The felt at the head of a panel: a headline, a line under it, and the terms. */
export class Banner {
  #text = h("div", { class: "stack", "aria-live": "polite" });
  #marks = h("div");
  #terms = h("ul", { class: "terms", "aria-label": pgettext("a contest's rules", "Terms") });
  element = h("header", { class: "facts banner" }, this.#text, this.#marks, this.#terms);

  /**
   * @param {{title: string, detail: string}} summary
   * @param {number} suits
   * @param {string[]} terms
   */
  show(summary, suits, terms) {
    refill(this.#text, summary, () => [
      h("h1", {}, h("bdi", {}, summary.title)),
      h("p", {}, summary.detail),
    ]);
    refill(this.#marks, suits, () => [suitMarks(suits)]);
    refill(this.#terms, terms, () => terms.map((term) => h("li", {}, term)));
  }
}

/**
 * @param {string} url
 * @param {string} qrCode its path in the API
 */
export function sharePanel(
  url,
  qrCode,
  note = gettext("Anyone with the link can join, with no sign-up."),
) {
  const link = h("input", {
    readonly: true,
    value: url,
    dir: "ltr",
    "aria-label": gettext("Link to share"),
  });
  link.addEventListener("focus", () => link.select());
  const share = () => navigator.share({ url }).catch(() => {});
  return h(
    "section",
    { class: "panel stack sharing" },
    h("h2", {}, gettext("Invite")),
    h(
      "div",
      { class: "inline-form" },
      link,
      button(gettext("Copy"), () => copy(url), { icon: "link" }),
    ),
    "share" in navigator && button(gettext("Share"), share, { icon: "friend" }),
    h("img", { src: `/api/v1${qrCode}`, alt: gettext("The link as a QR code") }),
    h("p", { class: "muted" }, note),
  );
}

/** @type {(text: string, good?: boolean) => HTMLElement} */
export const badge = (text, good) => h("span", { class: good ? "badge good" : "badge" }, text);

/** @param {Pick<Entry, "demoted">[]} entries of a table, which this goes under */
export const demotionNote = (entries) =>
  entries.some(({ demoted }) => demoted) &&
  h(
    "p",
    { class: "muted" },
    gettext(
      "A player who looked ahead took back a deal from the stock. Such a win ranks after every win that did not.",
    ),
  );

/**
 * @param {Pick<Standing, "player"> & Partial<Standing>} entry
 * @param {Node} [name] in place of the plain link
 */
export const nameOf = ({ player, bot, assisted, held, demoted }, name = playerLink(player)) =>
  h(
    "span",
    { class: "named" },
    name,
    bot && badge(gettext("Bot")),
    assisted && badge(gettext("Assisted")),
    held && badge(pgettext("awaiting review", "Held")),
    demoted && badge(gettext("Looked ahead")),
  );

/**
 * The first three places have medals, but not for someone who has yet to play or score.
 * @param {{rank: number | null, move_count?: number, points?: number}} entry
 */
export const place = ({ rank, move_count, points }) =>
  h("span", { class: "place", "data-rank": move_count !== 0 && points !== 0 && rank }, rank ?? "–");

/** @param {string} game one that has ended, on a deal that is open */
export const coachLink = (game) =>
  linkButton(gettext("Ask the coach"), `/games/${game}/coach`, { icon: "hint" });
