import { mustLive, regain } from "../fighter";

export function hurt(self: ElementRef, amount: number): void {
  mustLive(self);
  ledger.set(self, "hp", math.max(element.var(self, "hp") - amount, 0));
  if (element.var(self, "hp") > 0) return;
  ledger.set(self, "state", "Dead");
  report("{name} is slain.");
}

export function heal(self: ElementRef, amount: number): void {
  report("{name} is healed for {regained}.", { regained: regain(self, amount) });
}
