import { nameOf } from "../fight/fighter";
import { friendsOf } from "../fight/sides";
import { mustBear, unequip } from "../items/item";

// An item is reported as a text. As an element, it would read "Someone" to those who cannot read the pack.

// A refusal undoes the whole action, so it is safe to add the item first and look at it afterwards.
function pack(hero: ElementRef, framework: string, params: object): ElementRef {
  const item = ledger.attach(hero, "pack", framework, params);
  mustBear(hero);
  return item;
}

export function receive(hero: ElementRef, framework: string, params: object): void {
  report("{who} picks up: {item}.", { who: hero, item: nameOf(pack(hero, framework, params)) });
}

const SHOPS: Record<string, string> = { weapon: "weapons", armour: "armour", potion: "potions", gear: "gear", bag: "bags" };

// The list follows the inputs before it: it grows when the player ticks that the item is free.
export function on_offer(self: ElementRef, framework: string, free: boolean): string[] {
  const wares: { name: string; price: number }[] = table.rows(SHOPS[framework]);
  return wares.filter(({ price }) => price > 0 && (free || price <= element.var(self, "gold"))).map(({ name }) => name);
}

export function buy(self: ElementRef, framework: string, free: boolean, item: string): void {
  if (free) return receive(self, framework, { name: item });
  const price = element.var(pack(self, framework, { name: item }), "price");
  ledger.add(self, "gold", -price);
  report("{name} pays {price} gold for: {item}.", { price });
}

export function find_relic(self: ElementRef, nature: string): void {
  receive(self, "relic", { nature });
}

export function saleable(self: ElementRef): ElementRef[] {
  return element.children(self, "pack").filter((item) => element.framework(item) !== "bag" || element.children(item, "contents").length === 0);
}

export function sell(self: ElementRef, item: ElementRef): void {
  const price = math.floor(element.var(item, "price") / 2);
  report("{name} gets {price} gold for: {item}.", { price, item: nameOf(item) });
  ledger.add(self, "gold", price);
  ledger.detach(item);
}

export function drop(self: ElementRef, item: ElementRef): void {
  report("{name} drops: {item}.", { item: nameOf(item) });
  ledger.detach(item);
}

export function friends(self: ElementRef): ElementRef[] {
  return friendsOf(self);
}

// The item keeps its values, and a bag its contents. If the friend cannot carry it, neither sheet changes.
export function give(self: ElementRef, item: ElementRef, friend: ElementRef): void {
  report("{name} gives {friend}: {item}.", { item: nameOf(item) });
  unequip(item);
  ledger.move(item, friend, "pack");
  mustBear(friend);
}

export function pay(self: ElementRef, friend: ElementRef, amount: number): void {
  if (amount > element.var(self, "gold")) refuse("You do not have that much.");
  ledger.add(self, "gold", -amount);
  ledger.add(friend, "gold", amount);
  report("{name} gives {friend} {amount} gold.");
}

export function loot(self: ElementRef, amount: number): void {
  ledger.add(self, "gold", amount);
}
