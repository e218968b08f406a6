/**
 * Text in the page's language. Write each sentence whole, as one literal in double quotes, with
 * places such as `%(name)s`. `make words` and the server both find it by the function's name.
 */

const root = globalThis.document?.documentElement;
const PLACE = /%\((\w+)\)s/g;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

export const language = root?.lang ?? "en";

const regional = root && navigator.languages.find((tag) => tag.startsWith(`${language}-`));
/** For `Intl`: the visitor's own form of the language, with the digits that the cards have. */
export const locale = `${regional?.match(/^\w+-[A-Z]{2}\b/)?.[0] ?? language}-u-nu-latn`;

/** @typedef {Record<string, string | number>} Values */

/**
 * Keeps a name's or a card's own direction, inside text that runs the other way.
 * @param {string | number} value
 */
export const isolated = (value) =>
  typeof value === "string" && (root?.dir === "rtl" || RIGHT_TO_LEFT.test(value))
    ? `\u2068${value}\u2069`
    : String(value);

/** @type {(text: string, values: Values) => string} */
const filled = (text, values) =>
  text.replace(PLACE, (place, name) => (name in values ? isolated(values[name]) : place));

/** @type {(key: string, form?: number) => string | undefined} */
function translation(key, form = 0) {
  const found = globalThis.WORDS?.catalog[key];
  return Array.isArray(found) ? found[form] : found;
}

/** @type {(text: string, values?: Values) => string} */
export const gettext = (text, values = {}) => filled(translation(text) ?? text, values);

/**
 * For a text whose translation depends on where it stands, such as the noun or the verb "Deal".
 * @type {(context: string, text: string, values?: Values) => string}
 */
export const pgettext = (context, text, values = {}) =>
  filled(translation(`${context}\x04${text}`) ?? text, values);

/**
 * The form that goes with `count`, which also fills the place of that name.
 * @type {(singular: string, plural: string, count: number, values?: Values) => string}
 */
export function ngettext(singular, plural, count, values = {}) {
  const found = translation(singular, globalThis.WORDS?.plural(count));
  return filled(found ?? (count === 1 ? singular : plural), { count, ...values });
}

/**
 * A translated sentence as an element's children, with elements in the places that are still open.
 * @template Part
 * @param {string} sentence
 * @param {Record<string, Part>} parts
 */
export const woven = (sentence, parts) =>
  sentence.split(PLACE).map((piece, index) => (index % 2 ? (parts[piece] ?? piece) : piece));
