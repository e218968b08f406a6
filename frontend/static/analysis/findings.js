/** The server's answer about a position, in words. */

import { percent } from "../coach/words.js";
import { ApiError } from "../net/api.js";
import { button, figures, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";

const PRIMARY = { class: "button primary" };

/** @param {Partial<Analysis>} answer */
export const chanceIn = ({ chance }) => (typeof chance === "number" ? percent(chance) : "–");

/** @type {(answer: Partial<Analysis>, unknown: number) => string} */
function verdictIn({ verdict, line }, unknown) {
  if (unknown) {
    return ngettext(
      "%(count)s card is unknown, so there is no verdict.",
      "%(count)s cards are unknown, so there is no verdict.",
      unknown,
    );
  }
  if (verdict === "lost") return gettext("This position is proven lost.");
  if (verdict === "unknown")
    return gettext("The search ran out of time, so the game is not proven lost.");
  if (!line) return gettext("Waiting for the solver…");
  return ngettext(
    "With every card known, it can be won in %(count)s move.",
    "With every card known, it can be won in %(count)s moves.",
    line.length,
  );
}

/**
 * @param {Partial<Analysis>} answer
 * @param {number} unknown how many cards are
 * @param {(line: string[]) => void} follow
 */
export function findings(answer, unknown, follow) {
  const { hint, line } = answer;
  const reason = hint && (hint.reason || gettext("The last hint goes on from here."));
  return [
    figures({ [gettext("Chance of winning")]: chanceIn(answer) }),
    h("p", { class: "muted" }, gettext("The chance and the hint use only the face-up cards.")),
    h("p", { class: "reason" }, reason ?? gettext("Searching…")),
    h("p", { "data-verdict": answer.verdict }, verdictIn(answer, unknown)),
    line?.length ? button(gettext("Follow the winning line"), () => follow(line), PRIMARY) : null,
  ];
}

/**
 * @param {Error} error
 * @param {() => void} again
 */
export function refusal(error, again) {
  const contest = error instanceof ApiError && error.body.game?.contest;
  return [
    h("p", { class: "error", role: "alert" }, error.message),
    contest && linkButton(gettext("Go to that game"), contest.url, PRIMARY),
    button(gettext("Ask again"), again),
  ];
}
