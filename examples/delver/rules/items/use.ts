import { add_condition, end_condition } from "../fight/conditions";
import { mustBeAble, mustLive, nameOf } from "../fight/fighter";
import { heal } from "../fight/harm";
import { friendsOf } from "../fight/sides";
import { equippedBy, handsUsed, heroAbove, mustBear, ownerOf, spendUse, unequip } from "./item";

// Here self is the item, and its hero is its parent.

export function equip(self: ElementRef): void {
  const hero = ownerOf(self);
  for (const other of equippedBy(hero)) {
    if (element.var(other, "place") === element.var(self, "place")) ledger.set(other, "equipped", false);
  }
  ledger.set(self, "equipped", true);
  if (handsUsed(hero) > 2) refuse("You have only two hands. Stow something first.");
  report("{who} readies: {item}.", { who: hero, item: nameOf(self) });
}

export function wear(self: ElementRef): void {
  const { heaviest_armour } = table.get("classes", element.var(ownerOf(self), "calling"));
  if (element.var(self, "heft") > heaviest_armour) refuse("That is too heavy for your class.");
  equip(self);
}

export function stow(self: ElementRef): void {
  ledger.set(self, "equipped", false);
  report("{who} stows: {item}.", { who: ownerOf(self), item: nameOf(self) });
}

function swallow(hero: ElementRef, potion: ElementRef): void {
  mustLive(hero);
  report("{who} drinks: {item}.", { who: hero, item: nameOf(potion) });
  const { heals, grants, cures } = table.get("potions", nameOf(potion));
  if (grants !== null) add_condition(hero, grants);
  if (cures !== null) end_condition(hero, cures);
  if (heals !== null) heal(hero, dice.roll(heals));
  ledger.detach(potion);
}

// A friend may pour a hero's own potion into them, so the dying can drink too.
export function drink(self: ElementRef): void {
  swallow(ownerOf(self), self);
}

export function friends(self: ElementRef): ElementRef[] {
  return heroAbove(self).flatMap(friendsOf);
}

export function pour(self: ElementRef, friend: ElementRef): void {
  mustBeAble(ownerOf(self));
  swallow(friend, self);
}

export function use(self: ElementRef): void {
  if (element.var(self, "max_uses") === 0) refuse("This never runs out.");
  report("{who} uses one of: {item}.", { who: ownerOf(self), item: nameOf(self) });
  spendUse(self);
}

export function loose_items(self: ElementRef): ElementRef[] {
  return heroAbove(self).flatMap((hero) => element.children(hero, "pack")).filter((item) => element.framework(item) !== "bag");
}

export function put_in(self: ElementRef, item: ElementRef): void {
  unequip(item);
  ledger.move(item, self, "contents");
}

export function take_out(self: ElementRef, item: ElementRef): void {
  const hero = ownerOf(self);
  ledger.move(item, hero, "pack");
  mustBear(hero);
}

// What secretly returns is what the author chooses to tell. Here that is the whole truth.
export function identify(self: ElementRef): void {
  if (element.var(self, "identified")) refuse("Its nature is known already.");
  const { name, price, text } = table.get("relics", secretly(() => element.var(self, "nature")));
  report("{guise} turns out to be: {truth}.", { guise: nameOf(self), truth: name });
  ledger.set(self, "name", name);
  ledger.set(self, "price", price);
  ledger.set(self, "text", text);
  ledger.set(self, "identified", true);
}
