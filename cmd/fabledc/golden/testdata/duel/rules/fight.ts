export function strike(self: ElementRef, target: ElementRef): void {
  if (element.var(self, "down")) refuse("The fallen do not fight.");
  const harm = dice.roll("1d4");
  ledger.add(target, "hp", -harm);
  report("{name} hits {target} for {harm}.", { target, harm });
}

export function blast(self: ElementRef, targets: ElementRef[]): void {
  for (const target of targets) ledger.add(target, "hp", -1);
  report("{targets} burn.", { targets });
}

export function summon(self: ElementRef): void {
  ledger.setRefs(self, "pets", [...element.refs(self, "pets"), ledger.create("beast", { name: "Wolf" })]);
}

export function flee(self: ElementRef): void { ledger.remove(self); }
