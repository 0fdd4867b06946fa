// Reads a JSON list of scripts, and prints what the function act of each returns in Node.
import { readFileSync } from "node:fs";

/**
 * Takes a number as the whole or half that it is only rounding error away from, as docs/reference/sandbox.md says.
 * @param {unknown} value
 */
function snapped(value) {
  const x = Number(value);
  const half = (Math.sign(x) * Math.round(Math.abs(x) * 2)) / 2;
  const distance = Math.abs(x - half);
  return distance <= 1e-6 && (distance <= 5e-12 || distance <= 5e-12 * Math.abs(x)) ? half : x;
}

const math = Object.create(Math);
for (const name of ["floor", "ceil", "round", "trunc"]) math[name] = (x) => Math[name](snapped(x));

const results = JSON.parse(readFileSync(0, "utf8")).map((script) => {
  const { act } = new Function("Math", `return ${script}`)(math);
  try {
    return act();
  } catch {
    return "fault";
  }
});
console.log(JSON.stringify(results));
