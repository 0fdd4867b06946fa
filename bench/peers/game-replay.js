// The least that Node can do with a real rulebook: bundle its rules, and play its presets and scenarios.
// With a second argument it also compares the expectations, to show that it plays the same game.
import { BIND, bundle, Game, paramsOf, readAll, Refusal } from "./game.js";

const [dir, compare] = process.argv.slice(2);
const schemas = readAll(dir, "schemas");
const bundling = bundle(dir, schemas);
const scenarios = readAll(dir, "scenarios");
/** @type {Record<string, import("./game.js").Rule>} */
const rules = {};
const game = new Game(dir, schemas, (key) => rules[key]);
const bind = new Function("$0", "$1", BIND);
for (const [name, binding] of Object.entries(game.bindings())) bind(name, binding);
for (const [key, call] of Object.entries(new Function(`${await bundling}; return rules.default;`)())) {
  rules[key] = { params: paramsOf(String(call)), call };
}

/** @type {<T>(work: () => T) => T | undefined} */
function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

for (const schema of schemas) {
  for (const preset of schema.content ?? []) {
    game.reset();
    game.create(schema.id, preset.id);
  }
}

const tally = { met: 0, all: 0 };
for (const scenario of scenarios) {
  game.reset();
  game.faces = [...(scenario.dice ?? [])];
  const root = unlessRefused(() => game.create(scenario.framework, scenario.preset, scenario.parameters));
  if (root === undefined) continue;
  for (const step of scenario.steps ?? []) {
    game.faces = [...(step.dice ?? [])];
    const inputs = { ...step.inputs };
    for (const [name, value] of Object.entries(inputs)) {
      if (/^\w+\.\d+$/.test(value) && typeof value === "string") inputs[name] = game.at(root, value);
    }
    // With no ledger to take a refused action back, it is left out.
    if (step.action && !("refused" in step)) game.act(step.on ? game.at(root, step.on) : root, step.action, inputs);
    for (const [path, wanted] of compare ? Object.entries(step.expect ?? {}) : []) {
      tally.all++;
      if (JSON.stringify(game.at(root, path)) === JSON.stringify(wanted)) tally.met++;
    }
  }
}
console.log(JSON.stringify(tally));
