import { add_condition, end_condition } from "../conditions";
import { mustLive } from "../fighter";
import { recover } from "../hero/health";
import { equippedBy, handsUsed, ownerOf, spendUse } from "./item";

// Here self is the item, so {name} is the item's name. A reported element is shown by its name too.

export function equip(self: ElementRef): void {
  const hero = ownerOf(self);
  for (const other of equippedBy(hero)) {
    if (element.var(other, "place") === element.var(self, "place")) ledger.set(other, "equipped", false);
  }
  ledger.set(self, "equipped", true);
  if (handsUsed(hero) > 2) refuse("You have only two hands. Stow something first.");
  report("{hero} readies the {name}.", { hero });
}

export function wear(self: ElementRef): void {
  const { heaviest_armour } = table.get("classes", element.var(ownerOf(self), "calling"));
  if (element.var(self, "heft") > heaviest_armour) refuse("That is too heavy for your class.");
  equip(self);
}

export function stow(self: ElementRef): void {
  ledger.set(self, "equipped", false);
  report("{hero} stows the {name}.", { hero: ownerOf(self) });
}

// A friend may pour a potion into the dying, so this asks only that the hero lives.
export function drink(self: ElementRef): void {
  const hero = ownerOf(self);
  mustLive(hero);
  report("{hero} drinks the {name}.", { hero });
  const { heals, grants, cures } = table.get("potions", element.var(self, "name"));
  if (grants !== null) add_condition(hero, grants);
  if (cures !== null) end_condition(hero, cures);
  if (heals !== null) {
    const amount = recover(hero, dice.roll(heals));
    report("It heals {amount}.", { amount });
  }
  ledger.detach(self);
}

export function use(self: ElementRef): void {
  if (element.var(self, "max_uses") === 0) refuse("This never runs out.");
  report("{hero} uses one of the {name}.", { hero: ownerOf(self) });
  spendUse(self);
}
