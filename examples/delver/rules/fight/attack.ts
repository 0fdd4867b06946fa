import { endConditions } from "./conditions";
import { d20, LEAN, type Edge } from "./d20";
import { mustBeAble, shown } from "./fighter";
import { harm } from "./harm";
import { foesOf } from "./sides";

export function foes(self: ElementRef): ElementRef[] {
  return foesOf(self);
}

function rollDamage(who: ElementRef, critical: boolean, ambush: boolean): number {
  let damage = dice.roll(element.var(who, "damage")) + element.var(who, "damage_bonus");
  if (critical) damage += dice.roll(element.var(who, "damage"));
  const extra = ambush ? element.var(who, "ambush_dice") : 0;
  if (extra > 0) damage += dice.roll(`${extra}d6`);
  return math.max(damage, 1);
}

// The target is another sheet. Its owner need not be there, and the attacker need not be able to read it.
// The result is reported, since an action's "log" would reach only those who read the attacker's sheet.
export function attack(self: ElementRef, target: ElementRef, edge: Edge): void {
  mustBeAble(self);
  const lean = LEAN[edge] + element.var(self, "attack_edge");
  const face = d20(lean);
  const critical = face >= element.var(self, "critical");
  const reaches = face + element.var(self, "to_hit") >= element.var(target, "defence");
  endConditions(self, "attack");

  const blow = { who: shown(self), target: shown(target), weapon: element.var(self, "weapon") };
  if (!critical && (face === 1 || !reaches)) return report("{who} misses {target} ({weapon}).", blow);
  const damage = rollDamage(self, critical, lean > 0);
  if (critical) report("A critical hit!");
  report("{who} hits {target} for {damage} ({weapon}).", { ...blow, damage });
  harm(target, damage);
}
