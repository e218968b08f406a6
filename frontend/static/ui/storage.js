/** JSON in localStorage. Where storage is full or forbidden, the game goes on without it. */

const PREFIX = "spider:";

/**
 * @param {string} key
 * @returns {any} null if nothing readable is stored
 */
export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null removes the key
 */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {}
}

/** @param {string} start of the keys to remove */
export function clearStored(start) {
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX + start)) localStorage.removeItem(key);
    }
  } catch {}
}
