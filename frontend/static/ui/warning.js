/** Something that stays true until it is mended, shown under the site's bar. */

import { fill, h } from "./dom.js";

export class Warning {
  #element;
  #text = "";

  constructor(kind = "") {
    this.#element = h("div", { class: `site-warning ${kind}`, role: "status" });
  }

  get showing() {
    return this.#element.isConnected;
  }

  /**
   * @param {string} text
   * @param {...import("./dom.js").Child} actions
   */
  show(text, ...actions) {
    if (this.showing && text === this.#text) return;
    this.#text = text;
    fill(this.#element, h("p", {}, text), ...actions);
    document.querySelector(".site")?.after(this.#element);
  }

  hide() {
    this.#element.remove();
  }
}
