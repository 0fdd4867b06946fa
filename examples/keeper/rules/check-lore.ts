// The server rolls `roll`, because its input has a "roll" key.
export function check_lore(self: ElementRef, roll: number): void {
  const target = element.var(self, "lore") as number;
  ledger.set(self, "last_roll", roll);
  ledger.set(self, "last_target", target);
  if (roll <= target) report("The tale comes back.");
  else report("Nothing comes to mind.");
}
