/** The Game options dialog. */

import { segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { options, setOptions } from "../ui/options.js";

/**
 * The sounds are loaded only for a player who has turned them on.
 * @param {Parameters<typeof import("./sound.js").playSound>[0]} name
 */
export async function sound(name) {
  if (options.sound) (await import("./sound.js").catch(() => null))?.playSound(name);
}

/**
 * @param {"clock" | "fourColours" | "dimming" | "sound" | "oneTap" | "winnable"} name
 * @param {string} label
 */
export function optionSwitch(name, label) {
  const onchange = () => {
    setOptions({ [name]: input.checked });
    sound("move");
  };
  const input = h("input", { type: "checkbox", role: "switch", checked: options[name], onchange });
  return h("label", { class: "setting" }, label, input);
}

/**
 * @template {"theme" | "cardSize" | "back" | "felt"} Name
 * @param {Name} name
 * @param {string} label
 * @param {Record<(typeof options)[Name], string>} choices
 */
function optionPicker(name, label, choices) {
  const choose = (/** @type {string} */ value) => setOptions({ [name]: value });
  const picker = segmented(label, Object.entries(choices), options[name], choose);
  return h("div", { class: "setting" }, label, picker);
}

/** @param {Node} [first] a section about this game, above the player's lasting options */
export function openOptions(first) {
  openDialog(
    "Game options",
    first,
    h(
      "div",
      {},
      optionSwitch("fourColours", "Four-colour suits"),
      optionSwitch("dimming", "Dim cards that cannot move"),
      optionSwitch("oneTap", "Move with a single tap"),
      optionSwitch("clock", "Show the clock"),
      optionSwitch("sound", "Sound"),
      optionPicker("cardSize", "Card size", { small: "Small", usual: "Usual", large: "Large" }),
      optionPicker("back", "Backs", { web: "Web", ruby: "Ruby", lattice: "Lattice", dew: "Dew" }),
      optionPicker("felt", "Felt", { green: "Green", blue: "Blue", wine: "Wine", slate: "Slate" }),
      optionPicker("theme", "Theme", { auto: "Auto", light: "Light", dark: "Dark" }),
    ),
  );
}
