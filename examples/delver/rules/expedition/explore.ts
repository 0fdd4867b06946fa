import { isDead } from "../fight/fighter";
import { receive } from "../hero/trade";
import { add_foes } from "./foes";

// The party and its expedition refer to each other, since a rule can follow a ref in one direction only.
export function gather(self: ElementRef, heroes: ElementRef[]): void {
  ledger.setRefs(self, "party", heroes);
  for (const hero of heroes) ledger.setRefs(hero, "expedition", [self]);
  ledger.set(self, "underway", true);
  report("{name}: {heroes} set out.");
}

export function encounter(self: ElementRef): void {
  if (element.var(self, "phase") !== "Exploring") refuse("End this encounter first.");
  const { monster, count, scene } = table.roll("encounters");
  ledger.set(self, "scene", scene);
  report("{scene}", { scene });
  if (monster !== null && count !== null) add_foes(self, monster, dice.roll(count));
}

export function finders(self: ElementRef): ElementRef[] {
  return element.refs(self, "party").filter((hero) => !isDead(hero));
}

export function treasure(self: ElementRef, finder: ElementRef): void {
  const { gold, find, potion } = table.roll("treasure");
  const amount = dice.roll(gold);
  ledger.add(finder, "gold", amount);
  report("{finder} finds {amount} gold in {find}.", { amount, find });
  if (potion !== null) receive(finder, "potion", { name: potion });
}

// Writing a secret needs no care. Heroes look for it with search, in rules/hero/search.ts.
export function hide(self: ElementRef, hidden: string, target: number): void {
  ledger.set(self, "hidden", hidden);
  ledger.set(self, "hidden_target", target);
}
