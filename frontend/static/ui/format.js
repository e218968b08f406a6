/** Numbers, times and deals as players read them. */

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, "0");

/**
 * `4:07`, or `1:04:07` from an hour on.
 * @param {number} ms
 */
export function clockTime(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${head}:${twoDigits(seconds % 60)}`;
}

/**
 * A result's time, to a tenth of a second: `4:07.3`.
 * @param {number} ms
 */
export const resultTime = (ms) => `${clockTime(ms)}.${Math.floor((ms % 1000) / 100)}`;

/**
 * `1 suit`, `2 suits`.
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * `18 hr 38 min`, or `38 min 12 sec`, which nobody takes for a time of day.
 * @param {number} ms
 */
export function timeLeft(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hour, minute] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return Object.entries(hour ? { hour, minute } : { minute, second: seconds % 60 })
    .map(([unit, count]) => count.toLocaleString("en", { style: "unit", unit }))
    .join(" ");
}

const UNITS = { week: 604_800, day: 86_400, hour: 3600, minute: 60 };

/**
 * `90 seconds`, `30 minutes`, `1 day`.
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, s]) => seconds % s === 0) ?? ["second", 1];
  return counted(seconds / size, unit);
}

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @param {number} place */
export const ordinal = (place) =>
  place + ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];

/**
 * A daily's date, which is the same in every time zone.
 * @param {string} date such as `2026-03-01`
 * @param {"full" | "long" | "medium"} [dateStyle]
 */
export const dayName = (date, dateStyle = "long") =>
  new Date(date).toLocaleDateString(undefined, { dateStyle, timeZone: "UTC" });

/** @param {string} instant in ISO 8601 */
export const moment = (instant) =>
  new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {{deal: Seed, contest: Contest | null}} game */
export function dealName({ deal, contest }) {
  if (deal.number) return `Deal #${deal.number}`;
  return contest ? contest.title : "Past contest";
}

/**
 * `Par 131, you took 164.`, or nothing while par is unknown.
 * @param {Game} game
 */
export function parLine({ deal, status, move_count }) {
  if (!deal.par) return "";
  return status === "won" ? `Par ${deal.par}, you took ${move_count}.` : `Par ${deal.par}.`;
}

export const STATUS_NAMES = {
  playing: "Playing",
  won: "Won",
  resigned: "Resigned",
  expired: "Out of time",
  waiting: "Waiting",
};

/**
 * Empty for a result that counts.
 * @param {Pick<Game, "held" | "voided">} game
 */
export const reviewState = ({ held, voided }) => (voided ? "voided" : held ? "under review" : "");

/** @param {Deal} deal */
export const isSealed = ({ number, secret }) => !number && !secret;
