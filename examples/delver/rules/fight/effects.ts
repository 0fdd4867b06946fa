import { mustBeAble, nameOf, shown } from "./fighter";

// An effect is a condition that ends by itself. It lies on its target's sheet and refers to its caster,
// who in turn lists the sheets that they have touched, so that their effects can be found again.
export type Lasts = "turn" | "sustained" | "fight";

// A save that is still waiting has a caster too, and lapses as its effect would have.
function lingering(who: ElementRef): ElementRef[] {
  return [...element.children(who, "effects"), ...element.children(who, "saves")];
}

export function bind(member: ElementRef, target: ElementRef, caster: ElementRef): void {
  ledger.setRefs(member, "caster", [caster]);
  ledger.setRefs(caster, "touched", [...new Set([...element.refs(caster, "touched"), target])]);
}

export function addEffect(target: ElementRef, condition: string, lasts: Lasts, caster?: ElementRef): void {
  const effect = ledger.attach(target, "effects", "effect", { name: condition, lasts });
  if (caster) bind(effect, target, caster);
  report("{who} is {condition}.", { who: shown(target), condition });
}

export function release(caster: ElementRef, lasts: Lasts): void {
  for (const who of element.refs(caster, "touched")) {
    for (const member of lingering(who)) {
      if (element.var(member, "lasts") !== lasts || !element.refs(member, "caster").includes(caster)) continue;
      if (element.framework(member) === "effect") {
        report("{who} is no longer {condition}.", { who: shown(who), condition: nameOf(member) });
      }
      ledger.detach(member);
    }
  }
}

export function stopSustaining(caster: ElementRef): void {
  const spell = element.var(caster, "sustaining");
  if (spell === "") return;
  ledger.set(caster, "sustaining", "");
  report("{spell} ends.", { spell });
  release(caster, "sustained");
}

export function clearEffects(who: ElementRef): void {
  for (const member of lingering(who)) ledger.detach(member);
}

export function let_go(self: ElementRef): void {
  if (element.var(self, "sustaining") === "") refuse("You are sustaining no spell.");
  stopSustaining(self);
}

export function take_cover(self: ElementRef): void {
  mustBeAble(self);
  addEffect(self, "Covered", "turn", self);
}

// Here self is the effect.
export function shake_off(self: ElementRef): void {
  const who = element.parent(self) ?? refuse("This lies on nobody.");
  report("{who} is no longer {condition}.", { who: shown(who), condition: nameOf(self) });
  ledger.detach(self);
}
