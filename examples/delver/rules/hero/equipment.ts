import { nameOf, sum } from "../fight/fighter";
import { equippedBy } from "../items/item";

// These read down into the pack, and stay current as items come, go and change.

export function load(currentValue: number, self: ElementRef): number {
  return sum(element.children(self, "pack").map((item) => element.var(item, "weight")));
}

export function capacity(currentValue: number, self: ElementRef): number {
  return element.var(self, "might");
}

export function burdened(currentValue: boolean, self: ElementRef): boolean {
  return element.var(self, "load") > element.var(self, "capacity");
}

// The conditions are counted after this, by edges, which gets this result as its currentValue.
export function burden(currentValue: number, self: ElementRef, field: string): number {
  return element.var(self, "burdened") ? currentValue - 1 : currentValue;
}

export function defence(currentValue: number, self: ElementRef): number {
  const worn = equippedBy(self).filter((item) => element.framework(item) === "armour");
  const rigid = worn.some((piece) => element.var(piece, "heft") === 3);
  return 10 + sum(worn.map((piece) => element.var(piece, "bonus"))) + (rigid ? 0 : element.var(self, "agility_mod"));
}

// A row that no shop sells, since it has no price.
const FISTS = table.get("weapons", "Fists");

function wielded(self: ElementRef): ElementRef | undefined {
  return equippedBy(self).find((item) => element.framework(item) === "weapon");
}

export function weapon(currentValue: string, self: ElementRef): string {
  const held = wielded(self);
  return held ? element.var(held, "name") : FISTS.name;
}

export function damage(currentValue: string, self: ElementRef): string {
  const held = wielded(self);
  return held ? element.var(held, "damage") : FISTS.damage;
}

export function damage_bonus(currentValue: number, self: ElementRef): number {
  const held = wielded(self);
  return held ? element.var(held, "damage_bonus") : element.var(self, FISTS.modifier);
}

export function to_hit(currentValue: number, self: ElementRef): number {
  return element.var(self, "damage_bonus") + element.var(self, "training");
}

// A relic works before it is identified. The hero's number then changes, and its explanation does not say why.
export function relics(currentValue: number, self: ElementRef, field: "to_hit" | "defence"): number {
  const worn = equippedBy(self).filter((item) => element.framework(item) === "relic");
  const natures = worn.map((relic) => (element.var(relic, "identified") ? nameOf(relic) : secretly(() => element.var(relic, "nature"))));
  return currentValue + sum(natures.map((nature) => table.get("relics", nature)[field]));
}
