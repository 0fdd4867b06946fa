// Bundles a rulebook's rules in one esbuild run, and does nothing with them: a floor for any tool on Node.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const rules = resolve(process.argv[2], "rules");
const contents = readdirSync(rules, { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts") && !name.endsWith(".d.ts"))
  .map((name, i) => `export * as m${i} from ${JSON.stringify(join(rules, name))};`)
  .join("\n");

const { outputFiles } = await build({ stdin: { contents, resolveDir: rules }, bundle: true, write: false, format: "esm" });
console.log(outputFiles[0].text.length);
