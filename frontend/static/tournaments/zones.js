/** Times on the clocks of a named time zone, which need not be the device's. */

const DAY_MS = 86_400_000;
const LENGTH = "2031-03-10T19:00".length;

/** Every zone that the browser knows. */
export const ZONES = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])];

/** The device's zone, or UTC if it has none with a name. */
export function ownZone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return ZONES.includes(timeZone) ? timeZone : "UTC";
}

/**
 * As a `datetime-local` field has it.
 * @param {string | number} instant
 * @param {string} timeZone
 */
export const wallTime = (instant, timeZone) =>
  // Swedish writes dates as ISO 8601 does.
  new Date(instant).toLocaleString("sv", { timeZone }).replace(" ", "T").slice(0, LENGTH);

/**
 * A time that the clocks show twice is the first, and one that they skip is by the offset before.
 * @param {string} wall from a `datetime-local` field
 * @param {string} timeZone
 */
export function instantOf(wall, timeZone) {
  const asUtc = Date.parse(`${wall}Z`);
  const [before, after] = [asUtc - DAY_MS, asUtc + DAY_MS].map(
    (near) => asUtc - (Date.parse(`${wallTime(near, timeZone)}Z`) - near),
  );
  const found = [before, after].find((each) => wallTime(each, timeZone) === wall);
  return new Date(found ?? before).toISOString();
}
