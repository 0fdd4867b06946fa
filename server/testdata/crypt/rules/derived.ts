export function guard(currentValue: number, self: ElementRef): number {
  return currentValue + 1 + element.children(self, "pack").length;
}

export function solvent(self: ElementRef): boolean {
  return (element.var(self, "gold") as number) >= 0;
}
