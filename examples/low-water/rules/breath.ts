import { mustLive } from "delver/rules/fight/fighter";
import { harm } from "delver/rules/fight/harm";

// The game's own harm does the rest: wards, falling, death saves and sustained spells.
export function stay_under(self: ElementRef): void {
  mustLive(self);
  if (element.var(self, "breaths_held") < element.var(self, "lungs")) {
    ledger.add(self, "breaths_held", 1);
    return report("{name} stays under.");
  }
  const damage = dice.roll("1d6");
  report("{name} swallows water, and takes {damage} damage.", { damage });
  harm(self, damage);
}

export function surface(self: ElementRef): void {
  if (element.var(self, "breaths_held") === 0) refuse("You have all the air that you need.");
  ledger.set(self, "breaths_held", 0);
}
