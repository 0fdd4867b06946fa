import { sum } from "../fight/fighter";

// This reads up to the hero. A weapon in a bag, or one that stands alone, has none above it.
export function damage_bonus(currentValue: number, self: ElementRef): number {
  const holder = element.parent(self);
  return holder && element.framework(holder) === "hero" ? element.var(holder, element.var(self, "modifier")) : 0;
}

// The stored weight is the empty bag's.
export function bag_weight(currentValue: number, self: ElementRef): number {
  const contents = sum(element.children(self, "contents").map((item) => element.var(item, "weight")));
  return currentValue + contents * element.var(self, "share");
}
