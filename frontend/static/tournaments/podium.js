/** The first three places. Those who tie stand on one step. */

import { inPoints } from "../contests/points.js";
import { h } from "../ui/dom.js";
import { gettext, ngettext } from "../ui/words.js";

const MOST_NAMES = 3;

/** @param {Total[]} standings */
export function podium(standings) {
  const steps = [1, 2, 3].map((rank) => {
    const there = standings.filter((total) => total.rank === rank && total.points);
    const names = there
      .slice(0, MOST_NAMES)
      .map(({ player }) => h("b", { class: "name", dir: "auto" }, player));
    const more = there.length - names.length;
    return (
      there.length > 0 &&
      h(
        "li",
        { "data-rank": rank, value: rank },
        ...names,
        more > 0 && h("small", {}, ngettext("and %(count)s more", "and %(count)s more", more)),
        h("span", { class: "step" }, h("b", {}, rank), h("small", {}, inPoints(there[0].points))),
      )
    );
  });
  return h("ol", { class: "podium", "aria-label": gettext("Podium") }, ...steps);
}
