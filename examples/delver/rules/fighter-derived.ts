import { conditionsOf, sum } from "./fighter";

// The GM's roster shows single values, so this puts what is wrong into one text.
export function troubles(currentValue: string, self: ElementRef): string {
  const all = [element.var(self, "state"), ...element.var(self, "conditions")];
  return all.filter((word) => word !== "Standing").join(", ");
}

// Above zero is advantage, and below zero is disadvantage.
export function edges(currentValue: number, self: ElementRef, field: "attack_edge" | "test_edge"): number {
  return sum(conditionsOf(self).map((condition) => condition[field]));
}

export function hp_in_range(self: ElementRef): boolean {
  const hp = element.var(self, "hp");
  return hp >= 0 && hp <= element.var(self, "max_hp");
}

export function down_at_zero(self: ElementRef): boolean {
  return (element.var(self, "hp") > 0) === (element.var(self, "state") === "Standing");
}
