import { mustBeAble, nameOf } from "../fight/fighter";
import { MODIFIERS, spellsOf } from "../stats";

const HIGHEST_SCORE = 18;

export function award_xp(self: ElementRef, amount: number): void {
  ledger.add(self, "xp", amount);
  report("{who} earns {amount} experience.", { who: self, amount });
  const next = element.var(self, "level") + 1;
  if (table.has("levels", next) && element.var(self, "xp") >= table.get("levels", next).xp) {
    report("That is enough for level {next}.", { next });
  }
}

// Adds the spells of the hero's class and level that they lack.
export function learnSpells(hero: ElementRef): void {
  const known = element.children(hero, "spells").map(nameOf);
  for (const spell of spellsOf(element.var(hero, "calling"), element.var(hero, "level"))) {
    if (known.includes(spell)) continue;
    ledger.attach(hero, "spells", "spell", { name: spell });
    report("{who} learns {spell}.", { who: hero, spell });
  }
}

export function raisable(self: ElementRef): string[] {
  return Object.values(MODIFIERS).filter((ability) => element.var(self, ability) < HIGHEST_SCORE);
}

export function level_up(self: ElementRef, ability: string): void {
  mustBeAble(self);
  const level = element.var(self, "level") + 1;
  if (!table.has("levels", level)) refuse("There is no higher level.");
  const { xp } = table.get("levels", level);
  if (element.var(self, "xp") < xp) refuse("Level {level} takes {xp} experience.", { level, xp });

  // A derived field is current even in the middle of an action, so max_hp grows between these two reads.
  const before = element.var(self, "max_hp");
  ledger.set(self, "level", level);
  ledger.add(self, ability, 1);
  ledger.add(self, "hp", element.var(self, "max_hp") - before);
  ledger.add(self, "rest_dice", 1);
  learnSpells(self);
}
