/** Calls the player back to whatever needs them now: on the page, in the tab's title, and beyond. */

import { serverNow } from "../net/api.js";
import { button, linkButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { clockTime } from "../ui/format.js";
import { onStored, store, stored } from "../ui/storage.js";
import { Warning } from "../ui/warning.js";
import { gettext, pgettext } from "../ui/words.js";
import { notify } from "./notifications.js";

/** A start is called from this long before it. */
const LEAD_MS = 300_000;
const TICK_MS = 500;
/** A hidden tab waits this long, so that one which is in sight can say that it has told. */
const YIELD_MS = 400;
const REMEMBERED = 30;
const [TOLD, DISMISSED] = ["calls-told", "calls-dismissed"];

const bar = new Warning("call");
const countdown = h("b", { role: "timer", "aria-live": "off" });
/** @type {Call[]} */
let calls = [];
let prefix = "";
let timer = 0;

/** @param {string} url */
export const isHere = (url) => `${location.pathname}/`.startsWith(`${new URL(url).pathname}/`);

/** @type {(list: string, key: string) => boolean} */
const has = (list, key) => (stored(list) ?? []).includes(key);
/** @type {(list: string, key: string) => void} */
function add(list, key) {
  if (!has(list, key)) store(list, [key, ...(stored(list) ?? [])].slice(0, REMEMBERED));
}

/** @param {Call} call */
function asItStands({ id, url, news, starts_at, before }) {
  const leftMs = starts_at ? Math.max(0, Date.parse(starts_at) - serverNow()) : 0;
  const [key, text] = leftMs ? [`${id} ${starts_at}`, before ?? news] : [id, news];
  return { key, text, leftMs, timed: Boolean(starts_at), path: new URL(url).pathname };
}

/** Pages set their own titles whenever they like, so the prefix is put back each time. */
function setPrefix(next = prefix) {
  const own = document.title.startsWith(prefix) ? document.title.slice(prefix.length) : null;
  if (own !== null && next === prefix) return;
  document.title = next + (own ?? document.title);
  prefix = next;
}

function draw() {
  clearTimeout(timer);
  const all = calls.map(asItStands);
  const due = all
    .filter(({ key, leftMs }) => leftMs <= LEAD_MS && !has(DISMISSED, key))
    .sort((a, b) => Number(b.timed) - Number(a.timed) || a.leftMs - b.leftMs);
  const away = due.find(({ path }) => path !== location.pathname);
  const titled = document.hidden ? due[0] : away;
  setPrefix(titled ? `● ${titled.text.replace(/\s+/g, " ")} · ` : "");
  if (away) showBar(away);
  else bar.hide();
  for (const call of due) tellOnce(call);
  const waits = all.map(({ leftMs }) => (leftMs > LEAD_MS ? leftMs - LEAD_MS : leftMs || Infinity));
  // A hidden tab sets one timer, since browsers hold a chain of short ones back for a minute.
  const nextMs = Math.min(...waits, away?.leftMs && !document.hidden ? TICK_MS : Infinity);
  if (nextMs < Infinity) timer = window.setTimeout(draw, nextMs);
}

/** @param {ReturnType<typeof asItStands>} call */
function showBar({ key, text, leftMs, path }) {
  const dismiss = () => {
    add(DISMISSED, key);
    draw();
  };
  countdown.hidden = !leftMs;
  setText(countdown, clockTime(leftMs + 999));
  if (bar.showing && countdown.dataset.key !== key) bar.hide();
  countdown.dataset.key = key;
  bar.show(
    text,
    countdown,
    linkButton(pgettext("a link to a contest", "Go"), path, { class: "button small primary" }),
    button(gettext("Dismiss"), dismiss, { icon: "close", class: "button small icon-only" }),
  );
}

/** @param {ReturnType<typeof asItStands>} call */
function tellOnce({ key, text, path }) {
  if (!document.hidden) return add(TOLD, key);
  if (has(TOLD, key)) return;
  setTimeout(() => {
    if (has(TOLD, key)) return;
    add(TOLD, key);
    notify(text, path);
  }, YIELD_MS);
}

/** @param {Call[]} latest */
export function showCalls(latest) {
  calls = latest;
  draw();
}

const title = document.querySelector("title");
if (title) new MutationObserver(() => setPrefix()).observe(title, { childList: true });
for (const change of ["visibilitychange", "address"]) document.addEventListener(change, draw);
onStored(DISMISSED, draw);
