import { modifier } from "../fight/fighter";
import { hitPoints, modifierOf, MODIFIERS, slotsOf, type Modifier, type Slots } from "../stats";

// One formula for six fields: the third parameter says which one is wanted.
export function modifiers(currentValue: number, self: ElementRef, field: Modifier): number {
  return modifierOf(element.var(self, MODIFIERS[field]));
}

export function skills(currentValue: number, self: ElementRef, field: string): number {
  const untrained = modifier(self, table.get("skills", field).ability);
  return element.var(self, "trained").includes(field) ? untrained + element.var(self, "training") : untrained;
}

export function training(currentValue: number, self: ElementRef): number {
  return table.get("levels", element.var(self, "level")).training;
}

export function max_hp(currentValue: number, self: ElementRef): number {
  return hitPoints(element.var(self, "calling"), element.var(self, "level"), element.var(self, "grit"));
}

export function ambush_dice(currentValue: number, self: ElementRef): number {
  return table.get("classes", element.var(self, "calling")).ambush * element.var(self, "training");
}

export function max_slots(currentValue: number, self: ElementRef, field: string): number {
  return slotsOf(element.var(self, "calling"), element.var(self, "level"))[field.replace("max_", "") as Slots];
}

// Zero for a class that casts no spells.
export function spell_target(currentValue: number, self: ElementRef): number {
  const { casts_with } = table.get("classes", element.var(self, "calling"));
  return casts_with === null ? 0 : 9 + element.var(self, "training") + modifier(self, casts_with);
}
