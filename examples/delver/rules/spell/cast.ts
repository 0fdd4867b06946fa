import { end_condition } from "../fight/conditions";
import { addEffect, stopSustaining } from "../fight/effects";
import { conditionsOf, mustBeAble, nameOf } from "../fight/fighter";
import { heal, ward } from "../fight/harm";
import { callForSave } from "../fight/saves";
import { foesOf, friendsOf } from "../fight/sides";
import { heroAbove, ownerOf } from "../items/item";
import { SLOTS } from "../stats";

// A spell takes the lowest slot that can hold it.
function spendSlot(hero: ElementRef, circle: number): void {
  const slots = SLOTS.slice(circle - 1).find((field) => element.var(hero, field) > 0);
  if (!slots) refuse("You have no slot left for that spell. Make camp.");
  ledger.add(hero, slots, -1);
}

function cleanse(who: ElementRef): void {
  for (const { name, baneful } of conditionsOf(who)) {
    if (!baneful) continue;
    end_condition(who, name);
    report("{who} is no longer {condition}.", { who, condition: name });
  }
}

function work(caster: ElementRef, name: string, targets: ElementRef[]): void {
  mustBeAble(caster);
  const spell = table.get("spells", name);
  const lasts = spell.lasts ?? "fight";
  if (spell.circle > 0) spendSlot(caster, spell.circle);
  if (lasts === "sustained") {
    stopSustaining(caster);
    ledger.set(caster, "sustaining", name);
  }

  // The dice are rolled once, however many the spell strikes.
  const amount = spell.dice === null ? 0 : dice.roll(spell.dice);
  for (const target of targets) {
    if (spell.save !== null) {
      const threat = { ability: spell.save, target: element.var(caster, "spell_target"), harm: amount, inflicts: spell.condition ?? "", lasts };
      callForSave(target, threat, caster);
    } else if (spell.condition !== null) {
      addEffect(target, spell.condition, lasts, caster);
    }
    if (spell.effect === "mend") heal(target, amount);
    if (spell.effect === "ward") ward(target, amount);
    if (spell.effect === "cleanse") cleanse(target);
  }
}

// A spell that takes no target works on its caster, if on anyone.
export function cast(self: ElementRef): void {
  const caster = ownerOf(self);
  if (element.var(self, "targets") > 0) refuse("That spell needs a target.");
  report("{who} casts {spell}.", { who: caster, spell: nameOf(self) });
  work(caster, nameOf(self), [caster]);
}

export function in_reach(self: ElementRef): ElementRef[] {
  const friendly = table.get("spells", nameOf(self)).save === null;
  return heroAbove(self).flatMap((caster) => (friendly ? [caster, ...friendsOf(caster)] : foesOf(caster)));
}

export function cast_at(self: ElementRef, chosen: ElementRef[]): void {
  const caster = ownerOf(self);
  const most = element.var(self, "targets");
  if (chosen.length > most) refuse("That spell reaches {most} at most.", { most });
  report("{who} casts {spell} on {chosen}.", { who: caster, spell: nameOf(self), chosen: chosen.map(nameOf) });
  work(caster, nameOf(self), chosen);
}
