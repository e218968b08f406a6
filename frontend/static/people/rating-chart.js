/** A rating's history as a line, one step for each race. */

import { h } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { gettext, ngettext } from "../ui/words.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 80, 4];
const FIRST_RATING = 1500;

/** @param {RatingLine} line */
export function ratingChart({ history, wins, draws, losses }) {
  const whole = history.length === wins + draws + losses;
  const values = [...(whole ? [FIRST_RATING] : []), ...history.map(({ rating }) => rating)];
  if (!history.length) return null;
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, step) => {
    const share = high > low ? (high - value) / (high - low) : 0.5;
    return [(WIDTH * step) / (values.length - 1 || 1), MARGIN + share * (HEIGHT - 2 * MARGIN)];
  });
  const told = ngettext(
    "From %(first)s to %(last)s in %(count)s race",
    "From %(first)s to %(last)s in %(count)s races",
    history.length,
    { first: values[0], last: values[values.length - 1] },
  );
  const picture = h("div", { role: "img", "aria-label": told });
  picture.innerHTML = `<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none">
    <polyline points="${points.join(" ")}"/></svg>`;
  const caption = gettext("Between %(low)s and %(high)s, since %(date)s", {
    low,
    high,
    date: moment(history[0].at),
  });
  return h("figure", { class: "rating-chart" }, picture, h("figcaption", {}, caption));
}
