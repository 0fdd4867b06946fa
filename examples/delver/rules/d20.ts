import { mustBeAble, mustLive } from "./fighter";

// A union of literals gives the input its options.
type Edge = "Disadvantage" | "Normal" | "Advantage";

const LEAN = { Disadvantage: -1, Normal: 0, Advantage: 1 };

function d20(lean: number): number {
  if (lean === 0) return dice.roll("1d20");
  return dice.roll(lean > 0 ? "2d20kh1" : "2d20kl1");
}

// Every test in the game is this function. Each action says which field gives the bonus.
export function test(self: ElementRef, bonus: string, edge: Edge): void {
  mustLive(self);
  const total = d20(LEAN[edge] + element.var(self, "test_edge")) + (element.var(self, bonus) as number);
  report("The total is {total}.", { total });
}

export function roll_initiative(self: ElementRef, bonus: string, roll: number): void {
  const total = roll + (element.var(self, bonus) as number);
  ledger.set(self, "initiative", total);
  report("{name} acts on {total}.", { total });
}

// An action cannot reach another character. It reports the result, and the target takes the damage.
export function attack(self: ElementRef, edge: Edge): void {
  mustBeAble(self);
  const lean = LEAN[edge] + element.var(self, "attack_edge");
  const face = d20(lean);
  if (face === 1) return report("A clean miss.");

  const critical = face >= element.var(self, "critical");
  let damage = dice.roll(element.var(self, "damage")) + element.var(self, "damage_bonus");
  if (critical) damage += dice.roll(element.var(self, "damage"));
  const ambush = lean > 0 ? element.var(self, "ambush_dice") : 0;
  if (ambush > 0) damage += dice.roll(`${ambush}d6`);
  damage = math.max(damage, 1);

  if (critical) report("A critical hit, for {damage} damage!", { damage });
  else report("{total} to hit, for {damage} damage.", { total: face + element.var(self, "to_hit"), damage });
}
