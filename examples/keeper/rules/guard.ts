const TRAINING: Record<string, number> = { Guard: 3, Scout: 1 };

// A ledger function: it starts from the stored value, reads, and never writes.
export function guard(currentValue: number, self: ElementRef): number {
  return currentValue + TRAINING[element.var(self, "calling") as string];
}
