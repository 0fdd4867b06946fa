import { crewOf } from "./company";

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
  for (const crew of element.refs(self, "crew")) {
    ledger.add(crew, "heat", 1);
    report("{crew} gains 1 heat.", { crew });
  }
}

// The six skill buttons share this function. Each names its skill in a hidden input.
export function attempt(self: ElementRef, skill: string, push: boolean): void {
  mustBeWorking(self);
  const pool = (element.var(self, skill) as number) + element.var(self, "extra_dice") + Number(push);
  ledger.set(self, "extra_dice", 0);
  // faces gives the kept dice only, so an empty pool can never show two sixes.
  const faces = dice.faces(pool > 0 ? `${pool}d6` : "2d6kl1");
  const best = math.max(...faces);
  if (faces.filter((face) => face === 6).length >= 2) report("Two sixes: a masterstroke! Tick 3.");
  else if (best >= 5) report("A {best}: clean work. Tick 2.", { best });
  else if (best >= 3) report("A {best}: it works, at a price. Tick 1.", { best });
  else report("A {best}: it goes wrong.", { best });
  if (push) take_stress(self, 2);
}

export function help(self: ElementRef, friend: ElementRef): void {
  if (friend === self) refuse("Push your luck instead.");
  if (!element.refs(crewOf(self), "members").includes(friend)) refuse("You can help only your own crew.");
  ledger.add(friend, "extra_dice", 1);
  report("{name} lends {friend} a hand.");
  take_stress(self, 1);
}

export function use_tool(self: ElementRef, tool: string): void {
  mustBeWorking(self);
  const left = element.var(self, "kit").filter((other) => other !== tool);
  ledger.set(self, "kit", left);
}

export function lie_low(self: ElementRef, roll: number): void {
  if (element.var(self, "stress") === 0) refuse("You are calm already.");
  const [crew] = element.refs(self, "crew");
  const heat = crew ? element.var(crew, "heat") : 0;
  const cleared = math.clamp(roll - heat, 1, element.var(self, "stress"));
  ledger.add(self, "stress", -cleared);
  report("{name} lies low, and clears {cleared} stress.", { cleared });
}
