// This reads up to the hero. A weapon that stands alone has no parent.
export function damage_bonus(currentValue: number, self: ElementRef): number {
  const hero = element.parent(self);
  return hero ? (element.var(hero, element.var(self, "modifier")) as number) : 0;
}
