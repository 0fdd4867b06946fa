// Which features the oldest supported browsers have, by MDN's data.
import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** The oldest browsers that the pages work in. docs/reference/play.md names them too. */
const oldest = { safari_ios: 16, safari: 16, chrome: 111, chrome_android: 111, firefox: 115 };

/** Features that only add polish or speed, so that a browser may ignore them. */
const optional = new Set([
  data.css.properties["accent-color"],
  data.css.properties["contain-intrinsic-size"],
  data.css.properties["content-visibility"],
  data.css.properties.cursor,
  data.css.properties["field-sizing"],
  data.css.properties["forced-color-adjust"],
  data.css.properties.hyphens,
  data.css.properties.resize,
  data.css.selectors.has,
]);

export const isOptional = (feature) => optional.has(feature);

/** Names the oldest browsers that lack a feature. One that the data does not know is lacking in none. */
export function lacking(feature) {
  const support = feature?.["__compat"]?.support;
  if (!support || isOptional(feature)) return [];
  return Object.entries(oldest)
    .filter(([browser, version]) => ![support[browser]].flat().some((statement) => covers(statement, version)))
    .map(([browser, version]) => `${browser} ${version}`);
}

function covers(statement, version) {
  if (statement.prefix || statement.alternative_name || statement.flags) return false;
  const number = (text) => Number.parseFloat(String(text).replace("≤", ""));
  const isRemoved = number(statement.version_removed) <= version;
  return number(statement.version_added) <= version && !isRemoved;
}
