import { mustLive } from "./fighter";

// A union of literals gives the input its options.
export type Edge = "Disadvantage" | "Normal" | "Advantage";

export const LEAN = { Disadvantage: -1, Normal: 0, Advantage: 1 };

export function d20(lean: number): number {
  if (lean === 0) return dice.roll("1d20");
  return dice.roll(lean > 0 ? "2d20kh1" : "2d20kl1");
}

export function rollTest(who: ElementRef, bonus: number, edge: Edge = "Normal"): number {
  return d20(LEAN[edge] + element.var(who, "test_edge")) + bonus;
}

// Every test button is this function. Each action says which field gives the bonus.
export function test(self: ElementRef, bonus: string, edge: Edge): void {
  mustLive(self);
  report("The total is {total}.", { total: rollTest(self, element.var(self, bonus), edge) });
}
