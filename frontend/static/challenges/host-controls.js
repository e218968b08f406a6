/** What the host of a lobby can change: its seats, and who is in them. */

import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";
import { gettext } from "../ui/words.js";

export const MOST_SEATS = 50;

/**
 * @param {Challenge} challenge
 * @param {import("./feed.js").ChallengeFeed} feed
 */
export function seatsControl({ seats, standings, invited }, feed) {
  const least = Math.max(2, standings.length + invited.length);
  const choices = Array.from({ length: MOST_SEATS - least + 1 }, (_, more) =>
    h("option", { selected: least + more === seats }, least + more),
  );
  const onchange = () => attempt(() => feed.post("seats", { seats: Number(choice.value) }));
  const choice = h("select", { onchange }, ...choices);
  return h("label", { class: "setting" }, gettext("Seats"), choice);
}

/**
 * @param {Absentee} entry
 * @param {import("./feed.js").ChallengeFeed} feed
 */
export function removeButton({ player }, feed) {
  const remove = async () => {
    const text = gettext("They will not be able to join this race or its rematches.");
    if (await confirmed(gettext("Remove %(player)s?", { player }), text, gettext("Remove")))
      await feed.post("remove", { player });
  };
  return button(gettext("Remove %(player)s", { player }), remove, {
    icon: "close",
    class: "button small icon-only",
  });
}
