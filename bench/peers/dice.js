// Times rpg-dice-roller as it parses and rolls. Arguments: "fast" or
// "cryptographic", then expressions. Prints the nanoseconds that each takes.
import { DiceRoll, NumberGenerator } from "@dice-roller/rpg-dice-roller";
import { perCall } from "./timing.js";

const [generator, ...expressions] = process.argv.slice(2);
if (generator === "cryptographic") NumberGenerator.generator.engine = NumberGenerator.engines.browserCrypto;

/** @type {(expression: string) => number} */
const nanoseconds = (expression) =>
  perCall(() => {
    if (Number.isNaN(new DiceRoll(expression).total)) throw new Error(`${expression} has no total`);
  });

console.log(JSON.stringify(expressions.map(nanoseconds)));
