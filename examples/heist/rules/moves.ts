function mustBeWorking(self: ElementRef): void {
  if (element.var(self, "retired")) refuse("You have left the life behind.");
}

export function take_stress(self: ElementRef, amount: number): void {
  mustBeWorking(self);
  ledger.add(self, "stress", amount);
  if (element.var(self, "stress") < element.var(self, "max_stress")) return;
  ledger.set(self, "stress", 0);
  ledger.add(self, "scars", 1);
  if (element.var(self, "retired")) report("{name} cracks for the last time, and retires.");
  else report("{name} cracks, and takes a scar.");
}

// The six skill buttons share this function. Each names its skill in a hidden input.
export function attempt(self: ElementRef, skill: string, helped: boolean, push: boolean): void {
  mustBeWorking(self);
  const pool = (element.var(self, skill) as number) + Number(helped) + Number(push);
  // faces gives the kept dice only, so an empty pool can never show two sixes.
  const faces = dice.faces(pool > 0 ? `${pool}d6` : "2d6kl1");
  const best = math.max(...faces);
  if (faces.filter((face) => face === 6).length >= 2) report("Two sixes: a masterstroke! Tick 3.");
  else if (best >= 5) report("A {best}: clean work. Tick 2.", { best });
  else if (best >= 3) report("A {best}: it works, at a price. Tick 1.", { best });
  else report("A {best}: it goes wrong.", { best });
  if (push) take_stress(self, 2);
}

export function help(self: ElementRef): void {
  take_stress(self, 1);
}

export function use_tool(self: ElementRef, tool: string): void {
  mustBeWorking(self);
  const left = element.var(self, "kit").filter((other) => other !== tool);
  ledger.set(self, "kit", left);
}

export function lie_low(self: ElementRef, roll: number): void {
  if (element.var(self, "stress") === 0) refuse("You are calm already.");
  const cleared = math.min(roll, element.var(self, "stress"));
  ledger.add(self, "stress", -cleared);
  report("{name} lies low, and clears {cleared} stress.", { cleared });
}
