// Rolls the expression that is its argument with rpg-dice-roller, once, and prints the roll.
import { DiceRoll } from "@dice-roller/rpg-dice-roller";

console.log(new DiceRoll(process.argv[2]).output);
