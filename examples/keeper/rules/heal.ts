export function heal(self: ElementRef, amount: number): void {
  const lost = (element.var(self, "max_hp") as number) - (element.var(self, "hp") as number);
  if (lost <= 0) refuse("This Keeper has no wounds, so there is nothing to heal.");
  ledger.add(self, "hp", math.min(amount, lost));
}
