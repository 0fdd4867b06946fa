export function hurt(self: ElementRef, amount: number): void {
  const left = element.var(self, "hp") as number;
  ledger.add(self, "hp", -math.min(amount, left));
}
