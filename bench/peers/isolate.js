// Times the actions of a rule file in isolated-vm, with the state in the host as
// a ledger needs it. Arguments: the file, then its exports. Prints the nanoseconds of each.
import { readFileSync } from "node:fs";
import { transformSync } from "esbuild";
import ivm from "isolated-vm";
import { perCall } from "./timing.js";

const [file, ...names] = process.argv.slice(2);

/** @type {Record<string, number>} */
const state = { hp: 10, gold: 0, might: 3 };
const context = new ivm.Isolate({ memoryLimit: 64 }).createContextSync();
context.global.setSync("read", new ivm.Callback((/** @type {string} */ field) => state[field]));
context.global.setSync("write", new ivm.Callback((/** @type {string} */ field, /** @type {number} */ value) => void (state[field] = value)));
context.evalSync(`const math = Math;
const element = { var: (self, field) => read(field) };
const ledger = { set: (self, field, value) => write(field, value) };
${transformSync(readFileSync(file, "utf8"), { loader: "ts", format: "iife", globalName: "rules" }).code}`);

// It runs with no time limit, which is its fastest way; fabledc's budget is always on.
const times = names.map((name) => {
  const action = context.evalSync(`rules.${name}`, { reference: true });
  return perCall(() => action.applySync(undefined, [1, 3]));
});
console.log(JSON.stringify(times));
