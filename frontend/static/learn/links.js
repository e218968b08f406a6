/** Where the lessons lead. */

import { EASY_DEALS } from "../practice/easy-deals.js";
import { dealPath } from "../practice/menu.js";
import { randomNumber } from "../rules/shuffle.js";
import { linkButton } from "../ui/controls.js";
import { gettext } from "../ui/words.js";

/** @param {import("./lessons.js").BeginnersLesson} lesson */
export const lessonPath = ({ name }) => `/learn?lesson=${name}`;

/** @param {import("../ui/controls.js").Look} look */
export function easyGameLink(look) {
  const number = EASY_DEALS[2][randomNumber() % EASY_DEALS[2].length];
  const path = dealPath({ suits: 2, number, secret: null });
  return linkButton(gettext("Play an easy 2-suit game"), path, look);
}
