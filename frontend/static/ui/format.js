/** Numbers, times and deals as players read them. */

import { gettext, isolated, locale, ngettext, pgettext } from "./words.js";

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
 * With exactly that many decimal places, and no separator of thousands.
 * @param {number} value
 */
export const decimal = (value, places = 1) =>
  value.toLocaleString(locale, {
    minimumFractionDigits: places,
    maximumFractionDigits: places,
    useGrouping: false,
  });

/** @param {number} share from 0 to 1 */
export const percent = (share) => share.toLocaleString(locale, { style: "percent" });

const DECIMAL_MARK = decimal(0).charAt(1);

/**
 * A result's time, to a tenth of a second: `4:07.3`.
 * @param {number} ms
 */
export const resultTime = (ms) => clockTime(ms) + DECIMAL_MARK + Math.floor((ms % 1000) / 100);

/** @param {number} count */
export const suitCount = (count) => ngettext("%(count)s suit", "%(count)s suits", count);

/** @param {number} count */
export const moveCount = (count) => ngettext("%(count)s move", "%(count)s moves", count);

/** @param {number} count */
export const runCount = (count) => ngettext("%(count)s run", "%(count)s runs", count);

/**
 * `18 hr 38 min`, or `38 min 12 sec`, which nobody takes for a time of day.
 * @param {number} ms
 */
export function timeLeft(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hour, minute] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return Object.entries(hour ? { hour, minute } : { minute, second: seconds % 60 })
    .map(([unit, count]) => count.toLocaleString(locale, { style: "unit", unit }))
    .join(" ");
}

const UNITS = { week: 604_800, day: 86_400, hour: 3600, minute: 60 };

/**
 * `90 seconds`, `30 minutes`, `1 day`.
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = Object.entries(UNITS).find(([, s]) => seconds % s === 0) ?? ["second", 1];
  return (seconds / size).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}

/**
 * `1st`, `22nd`. The contexts are Unicode's kinds of ordinal.
 * @param {number} place
 */
export function ordinal(place) {
  const kind = new Intl.PluralRules(locale, { type: "ordinal" }).select(place);
  if (kind === "one") return pgettext("ordinal of kind one", "%(place)sst", { place });
  if (kind === "two") return pgettext("ordinal of kind two", "%(place)snd", { place });
  if (kind === "few") return pgettext("ordinal of kind few", "%(place)srd", { place });
  return pgettext("any other ordinal", "%(place)sth", { place });
}

/**
 * `Ana, Bo and Cy`.
 * @param {string[]} items
 */
export const listOf = (items) =>
  new Intl.ListFormat(locale.replace(/^en\b(-[A-Z]+)?/, "en-GB")).format(items.map(isolated));

/**
 * A daily's date, which is the same in every time zone.
 * @param {string} date such as `2026-03-01`
 * @param {"full" | "long" | "medium"} [dateStyle]
 */
export const dayName = (date, dateStyle = "long") =>
  new Date(date).toLocaleDateString(locale, { dateStyle, timeZone: "UTC" });

/** @param {string} instant in ISO 8601 */
export const moment = (instant) =>
  new Date(instant).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} text */
export const capitalised = (text) => text.replace(/^\u2068*\p{L}/u, (first) => first.toUpperCase());

/** @param {{deal: Seed, contest: Contest | null}} game */
export function dealName({ deal: { number, position }, contest }) {
  if (position) return gettext("Set-up position");
  if (number) return gettext("Deal #%(number)s", { number });
  return contest ? contest.title : gettext("Past contest");
}

/**
 * `Par 131, you took 164.`, or nothing while par is unknown.
 * @param {Game} game
 */
export function parLine({ deal: { par }, status, move_count: moves }) {
  if (!par) return "";
  return status === "won"
    ? gettext("Par %(par)s, you took %(moves)s.", { par, moves })
    : gettext("Par %(par)s.", { par });
}

export const STATUS_NAMES = {
  playing: pgettext("a game's state", "Playing"),
  won: pgettext("a game's state", "Won"),
  resigned: pgettext("a game's state", "Resigned"),
  expired: pgettext("a game's state", "Out of time"),
  waiting: pgettext("a game's state", "Waiting"),
};

/**
 * Empty for a result that counts.
 * @param {Pick<Game, "held" | "voided">} game
 */
export const reviewState = ({ held, voided }) =>
  voided ? gettext("voided") : held ? gettext("under review") : "";

/** @param {Deal} deal */
export const isSealed = ({ number, secret, position }) => !number && !secret && !position;
