import { mustLive, nameOf } from "../fight/fighter";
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

export function buy(self: ElementRef, framework: string, item: string, free: boolean): void {
  if (free) return receive(self, framework, { name: item });
  const price = element.var(pack(self, framework, { name: item }), "price");
  if (price > element.var(self, "gold")) refuse(`That costs ${price} gold, which is more than you have.`);
  ledger.add(self, "gold", -price);
  report("{name} pays {price} gold for: {item}.", { price });
}

export function find_relic(self: ElementRef, nature: string): void {
  receive(self, "relic", { nature });
}

export function sell(self: ElementRef, item: ElementRef): void {
  if (element.framework(item) === "bag" && element.children(item, "contents").length > 0) refuse("Empty it first.");
  const price = math.floor(element.var(item, "price") / 2);
  report("{name} gets {price} gold for: {item}.", { price, item: nameOf(item) });
  ledger.add(self, "gold", price);
  ledger.detach(item);
}

export function drop(self: ElementRef, item: ElementRef): void {
  report("{name} drops: {item}.", { item: nameOf(item) });
  ledger.detach(item);
}

function mustBeAnother(self: ElementRef, friend: ElementRef): void {
  if (friend === self) refuse("Pick someone else.");
  mustLive(friend);
}

// The item keeps its values, and a bag its contents. If the friend cannot carry it, neither sheet changes.
export function give(self: ElementRef, item: ElementRef, friend: ElementRef): void {
  mustBeAnother(self, friend);
  report("{name} gives {friend}: {item}.", { item: nameOf(item) });
  unequip(item);
  ledger.move(item, friend, "pack");
  mustBear(friend);
}

export function pay(self: ElementRef, friend: ElementRef, amount: number): void {
  mustBeAnother(self, friend);
  if (amount > element.var(self, "gold")) refuse("You do not have that much.");
  ledger.add(self, "gold", -amount);
  ledger.add(friend, "gold", amount);
  report("{name} gives {friend} {amount} gold.");
}

export function loot(self: ElementRef, amount: number): void {
  ledger.add(self, "gold", amount);
}

export function bag_item(self: ElementRef, item: ElementRef, bag: ElementRef): void {
  if (element.framework(bag) !== "bag") refuse("That is not a bag.");
  if (element.framework(item) === "bag") refuse("A bag does not go in a bag.");
  unequip(item);
  ledger.move(item, bag, "contents");
}
