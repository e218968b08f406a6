/** The Game options dialog. */

import { segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { options, setOptions } from "../ui/options.js";
import { sound } from "./sound.js";

/**
 * @param {Exclude<keyof typeof options, "theme" | "suits" | "dailySuits">} name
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

/** @param {Node} [first] a section about this game, above the player's lasting options */
export function openOptions(first) {
  /** @type {[typeof options.theme, string][]} */
  const themes = [
    ["auto", "Auto"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  const picker = segmented("Theme", themes, options.theme, (theme) => setOptions({ theme }));
  openDialog(
    "Game options",
    first,
    h(
      "div",
      {},
      optionSwitch("fourColours", "Four-colour suits"),
      optionSwitch("dimming", "Dim cards that cannot move"),
      optionSwitch("oneTap", "Move with a single tap"),
      optionSwitch("sound", "Sound"),
      h("div", { class: "setting" }, "Theme", picker),
    ),
  );
}
