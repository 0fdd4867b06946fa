import { conditionsOf, isStanding, sum, type Fighter } from "./fighter";

// All that players learn of a monster's health.
export function looks(currentValue: Fighter["looks"], self: ElementRef): Fighter["looks"] {
  const state = element.var(self, "state");
  if (state !== "Standing") return state;
  const share = element.var(self, "hp") / element.var(self, "max_hp");
  if (share === 1) return "Unhurt";
  return share > 0.5 ? "Hurt" : "Reeling";
}

// The roster has room for one condition.
export function trouble(currentValue: string, self: ElementRef): string {
  return conditionsOf(self).at(-1)?.name ?? "";
}

// Above zero is advantage, and below zero is disadvantage.
export function edges(currentValue: number, self: ElementRef, field: "attack_edge" | "test_edge"): number {
  return currentValue + sum(conditionsOf(self).map((condition) => condition[field]));
}

// Of each kind of bonus, only the best counts.
export function bonuses(currentValue: number, self: ElementRef, field: "to_hit" | "defence"): number {
  const best = new Map<string | null, number>();
  for (const condition of conditionsOf(self)) {
    best.set(condition.kind, math.max(best.get(condition.kind) ?? 0, condition[field]));
  }
  return currentValue + sum([...best.values()]);
}

export function hp_in_range(self: ElementRef): boolean {
  const hp = element.var(self, "hp");
  return hp >= 0 && hp <= element.var(self, "max_hp");
}

export function down_at_zero(self: ElementRef): boolean {
  return (element.var(self, "hp") > 0) === isStanding(self);
}
