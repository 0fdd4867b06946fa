import { equippedBy, handsUsed } from "../items/item";
import { SLOTS } from "../stats";

// No action should be able to break these. `fabledc fuzz` tries to.

export function two_hands(self: ElementRef): boolean {
  return handsUsed(self) <= 2;
}

export function one_in_each_place(self: ElementRef): boolean {
  const places = equippedBy(self).map((item) => element.var(item, "place"));
  return new Set(places).size === places.length;
}

export function load_in_range(self: ElementRef): boolean {
  return element.var(self, "load") <= 2 * element.var(self, "capacity");
}

export function slots_in_range(self: ElementRef): boolean {
  return SLOTS.every((slots) => {
    const left = element.var(self, slots);
    return left >= 0 && left <= element.var(self, `max_${slots}`);
  });
}

export function no_debt(self: ElementRef): boolean {
  return element.var(self, "gold") >= 0;
}
