// The least that Node can do: bundle a rulebook's rules in one esbuild run, and replay its scenarios.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { play } from "./mock.js";

const dir = process.argv[2];

/** @type {(folder: string) => import("./mock.js").Json[]} */
const readAll = (folder) =>
  readdirSync(join(dir, folder), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(readFileSync(join(dir, folder, name), "utf8")));

const schemas = new Map(readAll("schemas").map((schema) => [schema.id, schema]));
const rules = [...schemas.values()].flatMap((s) => [{ id: "construct", source: s.constructor }, ...s.actions, ...s.ledgerFunctions]);
const imports = rules.map((rule, i) => `import { ${rule.id} as f${i} } from "./${rule.source}";`).join("\n");
const table = rules.map((rule, i) => `"${rule.source}#${rule.id}": f${i}`).join(",");

const bundling = build({
  stdin: { contents: `${imports}\nexport default {${table}};`, resolveDir: dir },
  bundle: true,
  write: false,
  format: "iife",
  globalName: "rules",
});
const scenarios = readAll("scenarios");
const functions = new Function(`${(await bundling).outputFiles[0].text}; return rules.default;`)();

for (const scenario of scenarios) play(schemas.get(scenario.framework) ?? {}, (source, name) => functions[`${source}#${name}`], scenario);
console.log(scenarios.length);
