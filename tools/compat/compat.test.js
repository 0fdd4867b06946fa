// Holds the pages' scripts and styles to the oldest supported browsers. Run it from the repository's root.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scanScripts } from "./scripts.js";
import { scanStyles } from "./styles.js";
import { lacking } from "./support.js";

/** Lists each use, in the folders' files, of a feature that one of those browsers lacks. */
function tooNew(...folders) {
  const paths = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  const found = [];
  const use = (path, line, name, feature) => {
    const browsers = lacking(feature);
    if (browsers.length) found.push({ place: `${path}:${line}`, name, browsers });
  };
  scanScripts(paths.filter((path) => /\.(js|d\.ts)$/.test(path)), use);
  for (const path of paths.filter((each) => each.endsWith(".css"))) {
    scanStyles(readFileSync(path, "utf8"), (...where) => use(path, ...where));
  }
  return found;
}

test("the pages use nothing that the oldest browsers lack", () => {
  const found = tooNew("server/assets", "cmd/fabledc/internal/dev/assets");
  const lines = found.map(({ place, name, browsers }) => `${place}: ${name} is not in ${browsers.join(", ")}`);
  assert.ok(!lines.length, lines.join("\n"));
});

test("each kind of newer feature is found, unless it is guarded", () => {
  assert.deepEqual(tooNew("tools/compat/testdata").map(({ name }) => name), [
    "Object.groupBy", "Element.checkVisibility", "URL.parse", "AbortSignal.any", "Set.union", "String.isWellFormed",
    "CustomStateSet", "lookbehind", "a static block", ":state",
    "light-dark()", "color-mix()", "a range in a query", "nesting", "lh", "subgrid", "@starting-style", "anchor-name",
  ]);
});
