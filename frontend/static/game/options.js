/** The Game options dialog. */

import { segmented } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { options, setOptions } from "../ui/options.js";
import { gettext, pgettext } from "../ui/words.js";

/**
 * The sounds are loaded only for a player who has turned them on.
 * @param {Parameters<typeof import("./sound.js").playSound>[0]} name
 */
export async function sound(name) {
  if (options.sound) (await import("./sound.js").catch(() => null))?.playSound(name);
}

/**
 * @param {"clock" | "fourColours" | "dimming" | "sound" | "oneTap" | "winnable" | "easy"} name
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
    gettext("Game options"),
    first,
    h(
      "div",
      {},
      optionSwitch("fourColours", gettext("Four-colour suits")),
      optionSwitch("dimming", gettext("Dim cards that cannot move")),
      optionSwitch("oneTap", gettext("Move with a single tap")),
      optionSwitch("clock", gettext("Show the clock")),
      optionSwitch("sound", gettext("Sound")),
      optionPicker("cardSize", gettext("Card size"), {
        small: pgettext("card size", "Small"),
        usual: pgettext("card size", "Usual"),
        large: pgettext("card size", "Large"),
      }),
      optionPicker("back", pgettext("of cards", "Backs"), {
        web: pgettext("a card back", "Web"),
        ruby: pgettext("a card back", "Ruby"),
        lattice: pgettext("a card back", "Lattice"),
        dew: pgettext("a card back", "Dew"),
      }),
      optionPicker("felt", gettext("Felt"), {
        green: gettext("Green"),
        blue: gettext("Blue"),
        wine: pgettext("colour", "Wine"),
        slate: pgettext("colour", "Slate"),
      }),
      optionPicker("theme", gettext("Theme"), {
        auto: pgettext("theme", "Auto"),
        light: pgettext("theme", "Light"),
        dark: pgettext("theme", "Dark"),
      }),
    ),
  );
}
