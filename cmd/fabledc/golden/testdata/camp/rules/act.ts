export function fall(self: ElementRef, harm: number): void {
  console.log("harm", harm);
  ledger.add(self, "hp", -harm);
  ledger.set(self, "down", (element.var(self, "hp") as number) <= 0);
}
export function rest(self: ElementRef, hours: number): void {
  if (element.var(self, "hp") === 6) refuse("You are not tired.");
  ledger.add(self, "hp", dice.roll("1d4") / hours);
}
export function buy(self: ElementRef, oil: number): void { ledger.attach(self, "pack", "torch", { name: "Torch", oil }); }
export function drop(self: ElementRef, item: ElementRef): void { ledger.detach(item); ledger.add(self, "pace", 1); }
export function burn(self: ElementRef): void { ledger.add(self, "oil", -1); }
