import { rollTest } from "./d20";
import { addEffect, bind, type Lasts } from "./effects";
import { isDead, modifier, mustBeAble, shown } from "./fighter";
import { harm } from "./harm";
import { foesOf } from "./sides";

export interface Threat {
  ability: string;
  target: number;
  harm: number;
  inflicts: string;
  lasts: Lasts;
}

// Nothing happens to the victim yet. The save waits on their sheet, for their own player to roll.
export function callForSave(victim: ElementRef, threat: Threat, caster?: ElementRef): void {
  const save = ledger.attach(victim, "saves", "save", threat);
  if (caster) bind(save, victim, caster);
}

// Here self is the save.
export function roll_save(self: ElementRef): void {
  const who = element.parent(self) ?? refuse("This lies on nobody.");
  const passed = rollTest(who, modifier(who, element.var(self, "ability"))) >= element.var(self, "target");
  const damage = passed ? math.floor(element.var(self, "harm") / 2) : element.var(self, "harm");
  const condition = element.var(self, "condition");
  if (passed) report("{who} makes the save.", { who: shown(who) });
  else report("{who} fails the save.", { who: shown(who) });
  if (!passed && condition !== "") addEffect(who, condition, element.var(self, "lasts"), element.refs(self, "caster")[0]);
  ledger.detach(self);
  if (damage === 0) return;
  report("{who} takes {damage} damage.", { who: shown(who), damage });
  harm(who, damage);
}

// One save can do away with the next, as when it kills, so the list is read afresh each time.
export function rollSaves(who: ElementRef): void {
  while (element.children(who, "saves").length > 0) roll_save(element.children(who, "saves")[0]);
}

export function foes(self: ElementRef): ElementRef[] {
  return foesOf(self);
}

export function banes(self: ElementRef): string[] {
  return table.rows("conditions").filter(({ baneful }) => baneful).map(({ name }) => name);
}

// A monster's trick. It may be its last, so the slain can use it too.
export function use_trick(self: ElementRef, victims: ElementRef[], ability: string, target: number, condition: string): void {
  if (!isDead(self)) mustBeAble(self);
  for (const victim of victims) callForSave(victim, { ability, target, harm: 0, inflicts: condition, lasts: "fight" });
  report("{name} forces a save from {victims}.", { name: shown(self) });
}
