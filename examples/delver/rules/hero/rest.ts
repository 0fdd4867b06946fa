import { clearEffects, release, stopSustaining } from "../fight/effects";
import { recover } from "../fight/harm";
import { belongings, spendUse } from "../items/item";
import { SLOTS } from "../stats";
import { learnSpells } from "./levels";

function mustBeSafe(self: ElementRef): void {
  if (element.var(self, "state") === "Dying") refuse("The dying cannot rest.");
  const places = element.refs(self, "expedition");
  if (places.some((place) => element.var(place, "phase") === "Fighting")) refuse("Not in the middle of a fight.");
}

export function breather(self: ElementRef): void {
  mustBeSafe(self);
  if (element.var(self, "hp") === element.var(self, "max_hp")) refuse("You have no wounds to bind.");
  if (element.var(self, "rest_dice") === 0) refuse("You have no rest dice left. Make camp.");
  const { rest_die } = table.get("classes", element.var(self, "calling"));
  const amount = math.max(dice.roll(rest_die) + element.var(self, "grit_mod"), 1);
  ledger.add(self, "rest_dice", -1);
  report("It heals {amount}.", { amount: recover(self, amount) });
}

export function camp(self: ElementRef): void {
  mustBeSafe(self);
  const food = belongings(self).find((item) => element.var(item, "name") === "Rations");
  if (!food) refuse("You need Rations to make camp.");
  spendUse(food);
  recover(self, element.var(self, "max_hp"));
  ledger.set(self, "temp_hp", 0);
  ledger.set(self, "conditions", []);
  stopSustaining(self);
  release(self, "turn");
  clearEffects(self);
  ledger.set(self, "rest_dice", element.var(self, "level"));
  for (const slots of SLOTS) ledger.set(self, slots, element.var(self, `max_${slots}`));
  learnSpells(self);
}
