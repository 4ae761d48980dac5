const NUMBERS = new Intl.NumberFormat("en");

/** @param {number} value */
export const number = (value) => NUMBERS.format(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => `${value > 0 ? "+" : ""}${number(value)}`;

/** @param {number} many @param {string} one @param {string} [several] */
export const count = (many, one, several = `${one}s`) => `${number(many)} ${many === 1 ? one : several}`;

/** @param {string[]} words @param {string} [joiner] */
export const listing = (words, joiner = "and") =>
  words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${joiner} ${last(words)}`;

/** A name written right to left must not pull the words beside it along. @param {string} name */
export const isolated = (name) =>
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;

/** Only these are ever cut short. @param {string} name */
export const isLongName = (name) => [...name].length > 12;

/** @type {string[]} */
let namesOnPage = [];

/** Names that are cut must not read alike, so the page says who else is on it. @param {readonly string[]} names */
export function tellApart(names) {
  namesOnPage = [...names];
}

/** A long beginning that another name on the page has too, and the rest. @param {string} name */
export function nameParts(name) {
  const letters = [...name];
  const inCommon = (/** @type {string} */ other) =>
    letters.findIndex((letter, at) => letter !== [...other][at]);
  const same = letters.slice(0, Math.max(0, ...namesOnPage.map(inCommon))).join("");
  const shared = same.match(/^.*[ -]/)?.[0] ?? same;
  return shared.length > 3 ? [shared, name.slice(shared.length)] : ["", name];
}

/** A name for a headline or a button. @param {string} name */
export function shortName(name) {
  /** @param {string} text @param {number} most */
  const cut = (text, most) =>
    [...text].length > most + 3 ? `${[...text].slice(0, most).join("").trim()}…` : text;
  if ([...name].length <= 16) return isolated(name);
  const [shared, own] = nameParts(name);
  return isolated(shared ? `${cut(shared, 3)}${cut(own, 10)}` : cut(name, 13));
}

/** @template T @param {T[]} items @returns {T | undefined} */
export const last = (items) => items[items.length - 1];

/** @param {number} length */
export const range = (length) => [...Array(length).keys()];

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** `items` less one of each of `gone`. @template T @param {T[]} items @param {T[]} gone */
export function without(items, gone) {
  const rest = [...items];
  for (const item of gone) if (rest.includes(item)) rest.splice(rest.indexOf(item), 1);
  return rest;
}

/** @param {string} text */
export const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} team */
export const teamName = (team) => `Team ${"ABCDEFGH"[team]}`;
