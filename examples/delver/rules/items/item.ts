import { sum } from "../fighter";

export interface Item {
  name: string;
  weight: number;
  price: number;
}

export interface Equipment extends Item {
  equipped: boolean;
  place: string;
  hands: number;
}

export function ownerOf(self: ElementRef): ElementRef {
  return element.parent(self) ?? refuse("This belongs to no hero.");
}

// The pack is mixed, and only weapons and armour have an equipped field to read.
export function equippedBy(hero: ElementRef): ElementRef[] {
  return element
    .children(hero, "pack")
    .filter((item) => ["weapon", "armour"].includes(element.framework(item)) && element.var(item, "equipped"));
}

export function handsUsed(hero: ElementRef): number {
  return sum(equippedBy(hero).map((item) => element.var(item, "hands")));
}

export function spendUse(gear: ElementRef): void {
  ledger.add(gear, "uses", -1);
  if (element.var(gear, "uses") > 0) return;
  report("That was the last of the {gear}.", { gear });
  ledger.detach(gear);
}
