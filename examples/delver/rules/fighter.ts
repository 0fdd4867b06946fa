// Heroes and monsters both have these fields, so they can share actions and ledger functions.
export interface Fighter {
  name: string;
  state: "Standing" | "Dying" | "Stable" | "Dead";
  hp: number;
  max_hp: number;
  defence: number;
  initiative: number;
  weapon: string;
  to_hit: number;
  damage: string;
  damage_bonus: number;
  critical: number;
  ambush_dice: number;
  conditions: string[];
  troubles: string;
  attack_edge: number;
  test_edge: number;
}

export const FRESH: Pick<Fighter, "state" | "initiative" | "conditions" | "troubles" | "attack_edge" | "test_edge"> = {
  state: "Standing",
  initiative: 0,
  conditions: [],
  troubles: "",
  attack_edge: 0,
  test_edge: 0,
};

export function conditionsOf(self: ElementRef) {
  return element.var(self, "conditions").map((name) => table.get("conditions", name));
}

export function mustLive(self: ElementRef): void {
  if (element.var(self, "state") === "Dead") refuse("It is too late for that.");
}

export function mustBeAble(self: ElementRef): void {
  if (element.var(self, "state") !== "Standing") refuse("The fallen cannot do that.");
  if (conditionsOf(self).some((condition) => condition.helpless)) refuse("The senseless cannot do that.");
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, n) => total + n, 0);
}

// Gives back hit points up to the fighter's most, and returns how many that was.
export function regain(self: ElementRef, amount: number): number {
  mustLive(self);
  const before = element.var(self, "hp");
  ledger.set(self, "hp", math.min(before + amount, element.var(self, "max_hp")));
  return element.var(self, "hp") - before;
}
