// Times rpg-dice-roller as it parses and rolls. Arguments: "fast" or
// "cryptographic", then expressions. Prints the nanoseconds that each takes.
import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";

const [generator, ...expressions] = process.argv.slice(2);
if (generator === "cryptographic") NumberGenerator.generator.engine = NumberGenerator.engines.browserCrypto;

/**
 * The median of the last five of ten batches, each of at least 40 ms; the others warm up.
 * @param {string} expression
 * @returns {number}
 */
function nanoseconds(expression) {
  const batches = [];
  for (let calls = 1; batches.length < 10; ) {
    const start = performance.now();
    for (let i = 0; i < calls; i++) {
      if (Number.isNaN(new DiceRoll(expression).total)) throw new Error(`${expression} has no total`);
    }
    const took = performance.now() - start;
    if (took < 40) calls *= 2;
    else batches.push((took * 1e6) / calls);
  }
  return batches.slice(5).sort((a, b) => a - b)[2];
}

console.log(JSON.stringify(expressions.map(nanoseconds)));
