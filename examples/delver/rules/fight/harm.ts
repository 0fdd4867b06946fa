import { clearEffects, stopSustaining } from "./effects";
import { mustLive, shown, type Fighter } from "./fighter";

export const FAILURES_TO_DIE = 3;

export function become(who: ElementRef, state: Fighter["state"]): void {
  ledger.set(who, "state", state);
  if (state === "Dead") clearEffects(who);
  if (element.framework(who) !== "hero") return;
  ledger.set(who, "death_passes", 0);
  ledger.set(who, "death_fails", 0);
}

export function failDeathSave(hero: ElementRef): void {
  ledger.set(hero, "state", "Dying");
  ledger.add(hero, "death_fails", 1);
  if (element.var(hero, "death_fails") < FAILURES_TO_DIE) return report("Death comes a step closer.");
  become(hero, "Dead");
  report("{who} is dead.", { who: hero });
}

// All damage comes through here, whoever deals it.
export function harm(who: ElementRef, amount: number): void {
  const absorbed = math.min(amount, element.var(who, "temp_hp"));
  ledger.add(who, "temp_hp", -absorbed);
  if (absorbed > 0) report("A ward absorbs {absorbed}.", { absorbed });
  if (absorbed === amount) return;

  const before = element.var(who, "hp");
  ledger.set(who, "hp", math.max(before - (amount - absorbed), 0));
  if (element.var(who, "hp") > 0) return;
  if (element.framework(who) !== "hero") {
    become(who, "Dead");
    return report("{who} is slain.", { who: shown(who) });
  }
  if (before === 0) return failDeathSave(who);
  become(who, "Dying");
  report("{who} falls, dying.", { who });
  stopSustaining(who);
}

// Gives back hit points up to the fighter's most, and returns how many that was.
export function recover(who: ElementRef, amount: number): number {
  mustLive(who);
  const before = element.var(who, "hp");
  ledger.set(who, "hp", math.min(before + amount, element.var(who, "max_hp")));
  become(who, "Standing");
  return element.var(who, "hp") - before;
}

export function hurt(self: ElementRef, amount: number): void {
  mustLive(self);
  report("{name} takes {amount} damage.", { name: shown(self) });
  harm(self, amount);
}

export function heal(self: ElementRef, amount: number): void {
  report("{who} is healed for {regained}.", { who: shown(self), regained: recover(self, amount) });
}

export function ward(self: ElementRef, amount: number): void {
  mustLive(self);
  if (amount <= element.var(self, "temp_hp")) return report("{who} has as strong a ward already.", { who: shown(self) });
  ledger.set(self, "temp_hp", amount);
  report("{who} gains a ward of {amount}.", { who: shown(self), amount });
}
