import { expect, test } from "vitest";
import { play } from "./mock.js";

/**
 * Makes a test of each scenario.
 * @param {import("./mock.js").Json} schema
 * @param {Record<string, Record<string, Function>>} modules the rule files, by their path from the test file
 * @param {Record<string, import("./mock.js").Json>} scenarios
 */
export function describeFramework(schema, modules, scenarios) {
  for (const [path, scenario] of Object.entries(scenarios)) {
    test(path, () => play(schema, (source, name) => modules[`../${source}`][name], scenario, (found, wanted) => expect(found).toBe(wanted)));
  }
}
