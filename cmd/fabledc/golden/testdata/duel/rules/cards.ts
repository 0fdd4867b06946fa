export function shuffle(self: ElementRef): void {
  secretly(() => dice.shuffle(element.children(self, "deck")).forEach((card) => ledger.move(card, self, "deck")));
}

export function draw(self: ElementRef): void {
  const card = secretly(() => element.children(self, "deck")[0]);
  if (!card) refuse("The deck is empty.");
  report("{name} draws {card}.", { card: ledger.move(card, self, "hand") });
}

export function play(self: ElementRef): void { ledger.move(self, element.parent(self)!, "table"); }

export function give(self: ElementRef, card: ElementRef, to: ElementRef): void {
  report("{name} gives {card} to {to}.", { card: ledger.move(card, to, "table"), to });
}

export function search(self: ElementRef, nerve: number): void {
  secretly(() => {
    ledger.add(self, "curse", dice.roll("1d6"));
    report("The curse grows.");
  });
  report("{name} finds nothing.");
}
