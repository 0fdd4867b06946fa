import { rollTest, type Edge } from "../fight/d20";
import { mustBeAble } from "../fight/fighter";
import { become, failDeathSave, recover } from "../fight/harm";
import { friendsOf } from "../fight/sides";

const DEATH_SAVE_TARGET = 12;
const PASSES_TO_LIVE = 3;
const TENDING_TARGET = 12;

function isDying(hero: ElementRef): boolean {
  return element.var(hero, "state") === "Dying";
}

function stabilise(hero: ElementRef): void {
  become(hero, "Stable");
  report("{who} is out of danger.", { who: hero });
}

export function death_save(self: ElementRef, roll: number): void {
  if (!isDying(self)) refuse("Only the dying need that.");
  report("{who} rolls {roll} against death.", { who: self, roll });
  if (roll === 20) {
    recover(self, element.var(self, "level"));
    return report("{who} gets up again!", { who: self });
  }
  if (roll + element.var(self, "grit_mod") < DEATH_SAVE_TARGET) return failDeathSave(self);
  ledger.add(self, "death_passes", 1);
  if (element.var(self, "death_passes") === PASSES_TO_LIVE) stabilise(self);
  else report("{who} holds on.", { who: self });
}

export function dying_friends(self: ElementRef): ElementRef[] {
  return friendsOf(self).filter(isDying);
}

export function tend(self: ElementRef, friend: ElementRef, edge: Edge): void {
  mustBeAble(self);
  report("{name} tends to {friend}.");
  if (rollTest(self, element.var(self, "mending"), edge) >= TENDING_TARGET) stabilise(friend);
  else report("The bleeding goes on.");
}
