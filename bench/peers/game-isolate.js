// Times a real rulebook in isolated-vm, with the state in the host. Arguments: its folder, a Framework,
// a preset and an action. Prints the nanoseconds of the action, and of making the preset with all its fields.
import ivm from "isolated-vm";
import { BIND, bundle, Game, paramsOf, readAll } from "./game.js";
import { perCall } from "./timing.js";

const [dir, framework, preset, action] = process.argv.slice(2);
const schemas = readAll(dir, "schemas");
const context = new ivm.Isolate({ memoryLimit: 64 }).createContextSync();

/** @type {Record<string, import("./game.js").Rule>} */
const rules = {};
const game = new Game(dir, schemas, (key) => rules[key]);
for (const [name, binding] of Object.entries(game.bindings())) {
  context.evalClosureSync(BIND, [name, new ivm.Callback((/** @type {unknown[]} */ ...args) => binding(...args))]);
}
context.evalSync(await bundle(dir, schemas));
for (const key of context.evalSync("Object.keys(rules.default)", { copy: true })) {
  const rule = context.evalSync(`rules.default[${JSON.stringify(key)}]`, { reference: true });
  rules[key] = {
    params: paramsOf(context.evalSync(`String(rules.default[${JSON.stringify(key)}])`)),
    call: (...args) => rule.applySync(undefined, args, { arguments: { copy: true }, result: { copy: true } }),
  };
}

function make() {
  game.reset();
  const root = game.create(framework, preset);
  for (let id = root; id < game.elements.length; id++) {
    for (const field of Object.keys(game.elements[id].schema.derivers)) game.read(id, field);
  }
  return root;
}

const hero = make();
console.log(JSON.stringify([perCall(() => game.act(hero, action, {})), perCall(make)]));
