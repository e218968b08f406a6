/** The site's menu, which folds away behind a button. */

import { byId } from "./dom.js";

export function setUpMenu() {
  const opener = byId("menu-button");
  const isOpen = () => opener.ariaExpanded === "true";
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLSelectElement || target instanceof HTMLOptionElement) return;
    const onOpener = target instanceof Node && opener.contains(target);
    opener.ariaExpanded = String(onOpener && !isOpen());
  });
  // On the window, so that the table has already left this key alone.
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    opener.ariaExpanded = "false";
    opener.focus();
  });
  for (const link of document.querySelectorAll(".site a[href]:not(.brand)")) {
    const path = link.getAttribute("href");
    if (location.pathname === path || location.pathname.startsWith(`${path}/`)) {
      link.ariaCurrent = "page";
    }
  }
}
