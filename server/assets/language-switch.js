// The list in the bar from which a member chooses their language.
import { h } from "./dom.js";
import { chooseLanguage, chosenLanguage, language, languages, preferences, rulebook } from "./language.js";
import { isLanguage } from "./text.js";
import { phrases } from "./words/sheet.js";

const t = phrases("languages");

/** Names a language in its own words. @param {string} tag */
function ownName(tag) {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name[0].toLocaleUpperCase(tag) + name.slice(1);
}

/** Describes the switch. It lists the pages' languages and the rulebook's, and the way back to the browser's. */
export function languageSwitch() {
  const tags = [...new Set([...languages, ...rulebook.languages, chosenLanguage])].filter(isLanguage);
  const current = preferences.flatMap((tag) => [tag, tag.split("-")[0]]).find((tag) => tags.includes(tag)) ?? language;
  const onchange = (/** @type {any} */ event) => chooseLanguage(event.target.value);
  return h("select.language", { "aria-label": t("label"), onchange },
    tags.map((tag) => h("option", { key: tag, value: tag, lang: tag, selected: tag === current }, ownName(tag))),
    chosenLanguage && h("option", { value: "" }, t("browser")));
}
