// The language of the pages' own words. Each feature keeps its words beside it, in a catalogue.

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
export const language = preferences.map((tag) => tag.split("-")[0]).find((tag) => tag in languages) ?? "en";
document.documentElement.lang = language;

/** @param {string} tag */
export function chooseLanguage(tag) {
  localStorage.setItem("language", tag);
  location.reload();
}

/**
 * Makes the function that words a feature's phrases. Each is given in English and then in French, and may have {placeholders}.
 * @template {string} Key
 * @param {Record<Key, [string, string]>} phrases
 * @returns {(key: Key, values?: Record<string, unknown>) => string}
 */
export function catalogue(phrases) {
  const column = Object.keys(languages).indexOf(language);
  return (key, values = {}) => phrases[key][column].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
