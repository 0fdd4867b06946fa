import { mustLive, regain, type Fighter } from "../fighter";

const DEATH_SAVE_TARGET = 12;

function become(self: ElementRef, state: Fighter["state"]): void {
  ledger.set(self, "state", state);
  ledger.set(self, "death_passes", 0);
  ledger.set(self, "death_fails", 0);
}

function failDeathSave(self: ElementRef): void {
  ledger.set(self, "state", "Dying");
  ledger.add(self, "death_fails", 1);
  if (element.var(self, "death_fails") < 3) return report("Death comes a step closer.");
  become(self, "Dead");
  report("{name} is dead.");
}

export function hurt(self: ElementRef, amount: number): void {
  mustLive(self);
  const absorbed = math.min(amount, element.var(self, "temp_hp"));
  ledger.add(self, "temp_hp", -absorbed);
  if (absorbed > 0) report("A ward absorbs {absorbed}.", { absorbed });
  if (absorbed === amount) return;

  const hp = element.var(self, "hp");
  if (hp === 0) return failDeathSave(self);
  ledger.set(self, "hp", math.max(hp - (amount - absorbed), 0));
  if (element.var(self, "hp") > 0) return;
  become(self, "Dying");
  report("{name} falls, dying.");
}

// Potions and rests call this too. It returns what was really regained.
export function recover(self: ElementRef, amount: number): number {
  const regained = regain(self, amount);
  become(self, "Standing");
  return regained;
}

export function heal(self: ElementRef, amount: number): void {
  report("{name} is healed for {regained}.", { regained: recover(self, amount) });
}

export function ward(self: ElementRef, amount: number): void {
  mustLive(self);
  if (amount <= element.var(self, "temp_hp")) refuse("Wards do not add up, and yours is already as strong.");
  ledger.set(self, "temp_hp", amount);
}

export function stabilise(self: ElementRef): void {
  if (element.var(self, "state") !== "Dying") refuse("Only the dying need that.");
  become(self, "Stable");
  report("{name} is out of danger.");
}

export function death_save(self: ElementRef, roll: number): void {
  if (element.var(self, "state") !== "Dying") refuse("Only the dying need that.");
  if (roll === 20) {
    recover(self, element.var(self, "level"));
    return report("{name} gets up again!");
  }
  if (roll + element.var(self, "grit_mod") < DEATH_SAVE_TARGET) return failDeathSave(self);
  ledger.add(self, "death_passes", 1);
  if (element.var(self, "death_passes") === 3) stabilise(self);
  else report("{name} holds on.");
}
