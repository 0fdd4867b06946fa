// A refusal undoes the whole action, so it is safe to add the item first and look at it afterwards.
export function buy(self: ElementRef, framework: string, item: string, free: boolean): void {
  const price = element.var(ledger.attach(self, "pack", framework, { name: item }), "price");
  if (element.var(self, "load") > 2 * element.var(self, "capacity")) refuse("You cannot carry that much.");
  if (free) return report("{name} picks up: {item}.");
  if (price > element.var(self, "gold")) refuse(`That costs ${price} gold, which is more than you have.`);
  ledger.add(self, "gold", -price);
  report("{name} pays {price} gold for: {item}.", { price });
}

export function sell(self: ElementRef, item: ElementRef): void {
  const price = math.floor(element.var(item, "price") / 2);
  ledger.add(self, "gold", price);
  ledger.detach(item);
  report("{name} gets {price} gold for: {item}.", { price });
}

export function drop(self: ElementRef, item: ElementRef): void {
  ledger.detach(item);
}

export function loot(self: ElementRef, amount: number): void {
  ledger.add(self, "gold", amount);
}
