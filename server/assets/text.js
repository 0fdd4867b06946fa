// Texts that mix directions. Each value is isolated, so that "Ash picks up Troll" keeps its order in Arabic.
// It imports nothing, as the catalogues use it.

const rightToLeftScripts = ["Arab", "Hebr", "Syrc", "Thaa", "Nkoo", "Adlm", "Rohg"];
const rightToLeftLetter = new RegExp(`[${rightToLeftScripts.map((script) => `\\p{Script=${script}}`).join("")}]`, "u");

/**
 * Keeps a value from reordering the text around it. Where nothing runs from right to left, it stays as it is.
 * @type {(value: string, whole?: string) => string}
 */
export const isolate = (value, whole = value) => (rightToLeftLetter.test(whole) ? `\u2068${value}\u2069` : value);

/** Joins the values that are given, with a dot between them. @param {(string | false | undefined)[]} values */
export const dotted = (...values) => values.flatMap((value) => (value ? isolate(value) : [])).join(" · ");

/** Gives the direction of a text: that of its first letter outside any isolated value. @param {string} text */
export function directionOf(text) {
  const [letter] = text.replace(/\u2068.*?\u2069/gs, "").match(/\p{L}/u) ?? [];
  if (!letter) return "auto";
  return rightToLeftLetter.test(letter) ? "rtl" : "ltr";
}

/** Gives the direction in which a language is written. @param {string} tag */
export function directionOfLanguage(tag) {
  const script = isLanguage(tag) ? new Intl.Locale(tag).maximize().script : undefined;
  return script && rightToLeftScripts.includes(script) ? "rtl" : "ltr";
}

/** Says whether Intl takes a tag. A browser may give one that it does not, such as C. @param {string} tag */
export function isLanguage(tag) {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}
