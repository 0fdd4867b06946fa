export function luck(currentValue: number, self: ElementRef): number {
  return element.var(self, "gold") - secretly(() => (element.var(self, "curse") === "doom" ? 1 : 0));
}

export function solvent(self: ElementRef): boolean {
  return element.var(self, "gold") >= 0;
}
