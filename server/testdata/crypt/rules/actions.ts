export function hurt(self: ElementRef, amount: number): void {
  ledger.set(self, "hp", math.max(0, (element.var(self, "hp") as number) - amount));
}

export function heal(self: ElementRef, amount: number): void {
  ledger.set(self, "hp", math.min(element.var(self, "max_hp") as number, (element.var(self, "hp") as number) + amount));
}

export function earn(self: ElementRef, amount: number): void {
  ledger.add(self, "gold", amount);
}

export function cast(self: ElementRef): void {
  ledger.add(self, "hp", -1);
  refuse("The spell fizzles");
}

export function check(self: ElementRef, roll: number, fumble: boolean): void {
  if (fumble) refuse("Not now");
  ledger.add(self, "gold", roll);
}

export function gamble(self: ElementRef, outcome: "win" | "refuse" | "fault"): void {
  ledger.add(self, "gold", dice.roll("2d6"));
  if (outcome === "refuse") refuse("The house says no");
  if (outcome === "fault") throw new Error("the table broke");
}

export function bless(self: ElementRef): void {
  ledger.add(self, "max_hp", 1);
}

export function pray(self: ElementRef, words: string, omen: string): void {
  if (words === "curse") throw new Error("the omen was " + omen);
}

export function take(self: ElementRef, name: string): void {
  ledger.attach(self, "pack", "item", { name });
}

export function lose(self: ElementRef, item: ElementRef): void {
  ledger.detach(item);
}

export function spin(self: ElementRef): void {
  for (let turns = 0; turns >= 0; turns++) {}
}

export function sell(self: ElementRef): void {
  ledger.add(self, "charges", -1);
  ledger.add(element.parent(self)!, "gold", 1);
}

export function drop(self: ElementRef): void {
  ledger.detach(self);
}
