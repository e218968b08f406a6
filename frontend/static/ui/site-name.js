/** What the operator calls this site. Every page's bar has it. */

export const SITE_NAME = document.querySelector(".brand")?.textContent ?? "";
