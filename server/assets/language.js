// The language of the pages' own words. Each area of the pages has a catalogue for each language, in words/.

export const languages = { en: "English", fr: "Français" };

function chosen() {
  try {
    return localStorage.getItem("language") ?? "";
  } catch {
    return ""; // a sandboxed frame has no storage
  }
}

/** The visitor's languages, best first. A rulebook may have some that the pages lack. */
export const preferences = [chosen(), ...navigator.languages].filter(Boolean);
/** How the visitor writes numbers and dates: their first language, in their region's way if the browser names one. */
export const locale = navigator.languages.find((tag) => tag.split("-")[0] === preferences[0]) ?? preferences[0] ?? "en";
export const language = preferences.map((tag) => tag.split("-")[0]).find((tag) => tag in languages) ?? "en";
document.documentElement.lang = language;

/** @param {string} tag */
export function chooseLanguage(tag) {
  localStorage.setItem("language", tag);
  location.reload();
}

/**
 * Joins an area's catalogues. The result takes a section's name, and gives the function that words that section's
 * phrases and fills their {placeholders}.
 * @template {Record<string, Record<string, string>>} Sections
 * @param {Record<keyof typeof languages, Sections>} catalogues
 * @returns {<Name extends keyof Sections>(section: Name) =>
 *   (key: keyof Sections[Name], values?: Record<string, unknown>) => string}
 */
export function catalogue(catalogues) {
  const sections = catalogues[/** @type {keyof typeof languages} */ (language)];
  return (section) => (key, values = {}) => {
    return sections[section][key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  };
}
