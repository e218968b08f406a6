/** The REST API, called with the session cookie. */

import { gettext, language } from "../ui/words.js";

const ROOT = "/api/v1";
const TIMEOUT_MS = 15_000;

/**
 * @typedef {object} ErrorBody
 * @property {{code: string, message: string, nothing_changed?: boolean, fields?: object}} [error]
 * @property {Game} [game]
 * @property {boolean} [invite_only]
 * @property {boolean} [banned]
 */

/** A failed request. `status` is 0 and `code` is `offline` when no answer came. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {ErrorBody} body
   * @param {number} [retryMs] how long the server asked us to wait
   */
  constructor(status, body, retryMs = 1000) {
    // The message of an invalid request begins with the names of its fields, which are for programs.
    const told = Object.values(body.error?.fields ?? {}).join(" ") || body.error?.message;
    super(told ?? gettext("The server cannot be reached. Try again in a moment."));
    this.status = status;
    this.code = body.error?.code ?? "offline";
    this.body = body;
    this.retryMs = retryMs;
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/** The `Date` header is only good to a second or two, so a smaller difference is ignored. */
const LEAST_SKEW_MS = 3000;
/** The server's clock when this page's own, which nobody can set, read zero. */
let originMs = Date.now() - performance.now();

/** The time by the server's clock, in milliseconds. Countdowns must not trust the device's. */
export const serverNow = () => originMs + performance.now();

/** Read for each request, because logging in changes it. */
const csrfToken = () => /(?:^|; )csrftoken=([^;]+)/.exec(document.cookie)?.[1] ?? "";

/**
 * @param {string} method
 * @param {string} path under /api/v1, or a `next` link from the API
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<any>} the answer's JSON, or null if it has none
 */
async function request(method, path, body, headers) {
  const { pathname, search } = new URL(path, location.origin);
  /** @param {string} token */
  const ask = (token) =>
    fetch((pathname.startsWith(ROOT) ? "" : ROOT) + pathname + search, {
      method,
      headers: {
        "Content-Type": "application/json",
        "Accept-Language": language,
        "X-CSRFToken": token,
        ...headers,
      },
      body: body && JSON.stringify(body),
      cache: "no-store",
      keepalive: method === "DELETE", // so that a page can leave a queue as it closes
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
  try {
    // Any page sets the cookie, unless it came from the service worker.
    if (method !== "GET" && !csrfToken()) await fetch("/login");
    const token = csrfToken();
    let response = await ask(token);
    // Another tab replaced the cookie while the request was on its way, so nothing was done.
    if (response.status === 403 && token !== csrfToken()) response = await ask(csrfToken());
    const skew = Date.parse(response.headers.get("Date") ?? "") - serverNow();
    if (Math.abs(skew) > LEAST_SKEW_MS) originMs += skew;
    if (response.ok) return response.status === 204 ? null : await response.json();
    if (response.status === 401 && path !== "/me") document.dispatchEvent(new Event("refused"));
    const retryMs = 1000 * (Number(response.headers.get("Retry-After")) || 1);
    throw new ApiError(response.status, await response.json().catch(() => ({})), retryMs);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError(0, {});
  }
}

/** Each method rejects with an `ApiError`. */
export const api = {
  get: (/** @type {string} */ path) => request("GET", path),
  post: (/** @type {string} */ path, body = {}) => request("POST", path, body),
  put: (/** @type {string} */ path, body = {}) => request("PUT", path, body),
  patch: (/** @type {string} */ path, body = {}) => request("PATCH", path, body),
  delete: (/** @type {string} */ path, body = {}) => request("DELETE", path, body),
};

/**
 * A POST that makes one game or challenge, however often it is called with the same body.
 * @param {string} path
 * @param {string} [key] with the same one, any tab makes the same thing
 * @returns {(body: object) => Promise<any>}
 */
export function createsOnce(path, key = crypto.getRandomValues(new Uint32Array(4)).join("-")) {
  return (body) => request("POST", path, body, { "Idempotency-Key": key });
}

/** @param {number} ms */
export const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Repeats a request until the server is reachable and ready. Other failures are thrown.
 * The request must do no harm if it arrives twice, since it may be its answer that was lost.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {(error: ApiError) => void} [onWait] told why, before each wait
 * @returns {Promise<T>}
 */
export async function patiently(attempt, onWait) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ApiError && error.passing)) throw error;
      onWait?.(error);
      await wait(error.retryMs);
    }
  }
}

/**
 * For a request that must not arrive twice: repeats it only while the server says that it was too
 * busy to act on it, as when a whole class signs up at once.
 * @param {() => Promise<any>} attempt
 */
export const untilTaken = (attempt) =>
  patiently(attempt, (error) => {
    if (!error.body.error?.nothing_changed) throw error;
  });

/**
 * The answer, or null if the request failed with one of `statuses`.
 * @param {number[]} statuses
 * @param {Promise<any>} answer
 */
export const unless = (statuses, answer) =>
  answer.catch((error) => {
    if (error instanceof ApiError && statuses.includes(error.status)) return null;
    throw error;
  });
