export function lungs(currentValue: number, self: ElementRef): number {
  const rounds = 3 + element.var(self, "grit_mod");
  return element.var(self, "calling") === "Tidecaller" ? 2 * rounds : rounds;
}
