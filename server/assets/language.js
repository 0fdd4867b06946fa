// The member's language. Each area of the pages has a catalogue for each of the pages' own languages, in words/.
import { isLanguage, isolate } from "./text.js";

export const languages = /** @type {const} */ (["en", "fr"]);

/** The rulebook's languages, and the one that its texts come in. The table page keeps this current. */
export const rulebook = { languages: /** @type {string[]} */ ([]), language: "" };

function readChoice() {
  try {
    return localStorage.getItem("language") ?? "";
  } catch {
    return ""; // a sandboxed frame has no storage
  }
}

/** What the member chose with the switch, if anything. */
export const chosenLanguage = readChoice();

/** The visitor's languages, best first. A rulebook may have some that the pages lack. */
export const preferences = [chosenLanguage, ...navigator.languages].filter(isLanguage);

/** @param {string} tag */
const withoutRegion = (tag) => tag.split("-")[0];

/** How the visitor writes numbers and dates: their first language, in their region's way if the browser names one. */
export const locale =
  preferences.find((tag) => tag !== chosenLanguage && withoutRegion(tag) === chosenLanguage) ?? preferences[0] ?? "en";

/** The language of the pages' own words. */
export const language = preferences.flatMap((tag) => languages.filter((own) => own === withoutRegion(tag)))[0] ?? "en";
document.documentElement.lang = language;

/** An empty tag goes back to the browser's language. @param {string} tag */
export function chooseLanguage(tag) {
  localStorage.setItem("language", tag);
  location.reload();
}

/**
 * Joins an area's catalogues. The result takes a section's name, and gives the function that words that section's
 * phrases and fills their {placeholders}.
 * @template {Record<string, Record<string, string>>} Sections
 * @param {Record<typeof language, Sections>} catalogues
 * @returns {<Name extends keyof Sections>(section: Name) =>
 *   (key: keyof Sections[Name], values?: Record<string, unknown>) => string}
 */
export function catalogue(catalogues) {
  return (section) => (key, values = {}) => {
    const phrase = catalogues[language][section][key];
    return phrase.replace(/\{(\w+)\}/g, (_, name) => isolate(String(values[name])));
  };
}
