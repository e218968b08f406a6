/** The system's notifications, which need the player's consent. */

import { button } from "../ui/controls.js";
import { SITE_NAME } from "../ui/site-name.js";
import { toast } from "../ui/toast.js";
import { gettext } from "../ui/words.js";

/** Browsers offer them only over HTTPS and on localhost. */
const consent = () => (isSecureContext && window.Notification?.permission) || "denied";

/**
 * @param {string} body
 * @param {string} path where a press leads
 */
export async function notify(body, path) {
  if (consent() !== "granted") return;
  const icon = new URL("../art/icon-192.png", import.meta.url).href;
  const options = { body, icon, tag: path, renotify: true, data: path };
  // A phone shows them only through the service worker.
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) return worker.showNotification(SITE_NAME, options);
  new Notification(SITE_NAME, options).onclick = () => {
    focus();
    if (location.pathname !== path) location.assign(path);
  };
}

/** For a page on which a player waits. There is none once the browser has an answer. */
export function consentButton() {
  const ask = async () => {
    const answer = await Notification.requestPermission();
    if (answer !== "default") made.remove();
    if (answer === "granted")
      toast(gettext("While a tab of this site is open, it notifies you when you are needed."));
  };
  const made = button(gettext("Notify me in the background"), ask, { class: "button small" });
  return consent() === "default" && made;
}
