export function tick(self: ElementRef): void {
  ledger.add(self, "ticks", 1);
  ledger.set(self, "lit", true);
}

export function bless(self: ElementRef): void {
  ledger.add(self, "hp", 1);
}

export function polish(self: ElementRef): void {
  ledger.add(self, "shine", 1);
}

export function ask(
  self: ElementRef, plain_words: string, amount: number, mood: string, tool: string,
  stat: string, item: ElementRef, sure: boolean, roll: number, omen: string,
): void {
  if (!sure) refuse("You must be <sure>.");
  ledger.detach(item);
}

export function gamble(self: ElementRef): void {
  ledger.add(self, "luck", dice.faces("3d6").filter((face) => face === 6).length + dice.roll("2d4"));
}
