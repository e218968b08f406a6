/**
 * The service worker, which opens practice and puzzles when the server cannot be reached. It keeps
 * one release's static files and offline pages, so it holds no game and nothing about a player.
 * `/service-worker.js` loads a script that defines `RELEASE`, and then this one.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `spider${RELEASE.prefix}`;
/** A page that works offline waits this long for a network that neither answers nor fails. */
const PATIENCE_MS = 4000;
const NOT_PAGES = /^\/(api|admin)(\/|$)/;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files.map((name) => RELEASE.prefix + name));
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name !== CACHE && name !== "language") await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {string} html */
const page = (html) =>
  new Response(html, {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": RELEASE.policy,
    },
  });

/**
 * The server's page if it can be had, since that knows the player and any new release.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function navigate(request) {
  // ui/language.js keeps it there.
  const language = await (await caches.match("/language"))?.text();
  const pages = RELEASE.pages[language ?? ""] ?? RELEASE.pages[RELEASE.language];
  const kept = pages[new URL(request.url).pathname];
  const fetched = fetch(request).then(
    (answer) => (kept && answer.status >= 500 ? page(kept) : answer),
    () => page(kept ?? pages["*"]),
  );
  if (!kept) return fetched;
  const late = new Promise((resolve) => setTimeout(() => resolve(page(kept)), PATIENCE_MS));
  return Promise.race([fetched, late]);
}

/** @param {string} path of the page that a notification calls the player to */
async function goTo(path) {
  const tabs = await worker.clients.matchAll({ type: "window" });
  const there = tabs.find(({ url }) => new URL(url).pathname === path);
  await (there ? there.focus() : worker.clients.openWindow(path));
}

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET" || NOT_PAGES.test(pathname)) return;
  if (pathname.startsWith(RELEASE.prefix)) {
    const kept = caches.match(request, { ignoreVary: true });
    event.respondWith(kept.then((found) => found ?? fetch(request)));
  } else if (request.mode === "navigate") {
    event.respondWith(navigate(request));
  }
});
