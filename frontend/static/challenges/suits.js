/** The suit count that the hub and the ladder are set to. */

import { SUIT_COUNTS } from "../rules/cards.js";
import { levelPicker } from "../ui/levels.js";
import { options } from "../ui/options.js";
import { store, stored } from "../ui/storage.js";

const KEY = "race-suits";
const asked = Number(new URLSearchParams(location.search).get("suits"));

export const chosen = {
  suits: [asked, stored(KEY)].find((suits) => SUIT_COUNTS.includes(suits)) ?? options.suits,
};

/** @param {() => unknown} [onChoose] */
export const suitChoice = (onChoose) =>
  levelPicker(chosen.suits, (suits) => {
    chosen.suits = suits;
    store(KEY, suits);
    history.replaceState(null, "", `?suits=${suits}`);
    return onChoose?.();
  });
