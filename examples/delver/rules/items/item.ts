import { nameOf, sum } from "../fight/fighter";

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
  const holder = element.parent(self) ?? refuse("This belongs to no hero.");
  if (element.framework(holder) === "bag") refuse("Take it out of the bag first.");
  return holder;
}

// An option function may not refuse, so this gives an empty list where ownerOf would.
export function heroAbove(self: ElementRef): ElementRef[] {
  const holder = element.parent(self);
  return holder && element.framework(holder) === "hero" ? [holder] : [];
}

// The pack is mixed, and only these have an equipped field to read.
function isEquipped(item: ElementRef): boolean {
  return ["weapon", "armour", "relic"].includes(element.framework(item)) && element.var(item, "equipped");
}

export function equippedBy(hero: ElementRef): ElementRef[] {
  return element.children(hero, "pack").filter(isEquipped);
}

export function unequip(item: ElementRef): void {
  if (isEquipped(item)) ledger.set(item, "equipped", false);
}

export function handsUsed(hero: ElementRef): number {
  return sum(equippedBy(hero).map((item) => element.var(item, "hands")));
}

// All that a hero carries, in bags or not.
export function belongings(hero: ElementRef): ElementRef[] {
  return element.children(hero, "pack").flatMap((item) => (element.framework(item) === "bag" ? element.children(item, "contents") : [item]));
}

export function mustBear(hero: ElementRef): void {
  if (element.var(hero, "load") > 2 * element.var(hero, "capacity")) refuse("That is too much to carry.");
}

export function spendUse(gear: ElementRef): void {
  ledger.add(gear, "uses", -1);
  if (element.var(gear, "uses") > 0) return;
  report("That was the last of: {item}.", { item: nameOf(gear) });
  ledger.detach(gear);
}
