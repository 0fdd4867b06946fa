import { mustBeAble } from "../fighter";
import { ownerOf } from "../items/item";
import { SLOTS } from "../stats";

// A spell takes the lowest slot that can hold it.
function spendSlot(hero: ElementRef, circle: number): void {
  const slots = SLOTS.slice(circle - 1).find((field) => element.var(hero, field) > 0);
  if (!slots) refuse("You have no slot left for that spell. Make camp.");
  ledger.add(hero, slots, -1);
}

export function cast(self: ElementRef): void {
  const hero = ownerOf(self);
  mustBeAble(hero);
  const spell = table.get("spells", element.var(self, "name"));
  if (spell.circle > 0) spendSlot(hero, spell.circle);
  report("{hero} casts {name}.", { hero });

  const target = element.var(hero, "spell_target");
  const amount = spell.dice === null ? 0 : dice.roll(spell.dice);
  switch (spell.effect) {
    case "harm":
      return report("It deals {amount} damage, or half on a test of {target} or more.", { amount, target });
    case "hex":
      return report("A foe needs a test of {target} or more, or is {condition}.", { target, condition: spell.condition ?? "" });
    case "mend":
      return report("It heals {amount}.", { amount });
    case "ward":
      return report("It gives a ward of {amount}.", { amount });
    default:
      return report("{text}");
  }
}
