function pay(from: ElementRef, to: ElementRef, gold: number): void {
  if (element.var(from, "gold") < gold) refuse("They have too little.");
  ledger.add(from, "gold", -gold);
  ledger.add(to, "gold", gold);
}

export function rob(self: ElementRef, victim: ElementRef, gold: number): void {
  pay(victim, self, gold);
  report("{name} robs {victim}.");
}

export function tax(self: ElementRef, payers: ElementRef[]): void {
  for (const payer of payers) pay(payer, self, 1);
  report("{payers} pay.");
}

export function gamble(self: ElementRef, rival: ElementRef, cheat: boolean): void {
  pay(rival, self, dice.roll("1d6"));
  if (cheat) refuse("Caught.");
}

export function copy(self: ElementRef, model: ElementRef): void {
  ledger.set(self, "gold", element.var(model, "gold") + 1);
}

export function find(self: ElementRef, what: string): void {
  ledger.attach(self, "pack", "thing", { name: what });
}

export function give(self: ElementRef, to: ElementRef): void {
  const [thing] = element.children(self, "pack");
  if (!thing) refuse("There is nothing to give.");
  report("{thing} goes to {to}.", { thing: ledger.move(thing, to, "pack") });
}

export function enlist(self: ElementRef, recruit: ElementRef): void {
  ledger.setRefs(self, "band", [...element.refs(self, "band"), recruit]);
}

export function summon(self: ElementRef): void {
  const made = [ledger.create("fighter", { name: "Squire" }), ledger.create("beast", { name: "Wolf" })];
  ledger.setRefs(self, "band", [...element.refs(self, "band"), ...made]);
  report("{made} come.", { made });
}

export function levy(self: ElementRef): void {
  for (const payer of element.refs(self, "band")) pay(payer, self, 1);
}

export function dismiss(self: ElementRef): void {
  for (const sheet of element.refs(self, "band")) ledger.remove(sheet);
}

export function retire(self: ElementRef): void {
  ledger.remove(self);
}
