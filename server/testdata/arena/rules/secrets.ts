export function shuffle(self: ElementRef): void {
  secretly(() => dice.shuffle(element.children(self, "deck")).forEach((card) => ledger.move(card, self, "deck")));
}

export function draw(self: ElementRef): void {
  secretly(() => element.children(self, "deck").slice(0, 1).forEach((card) => ledger.move(card, self, "hand")));
}

export function mark(self: ElementRef): void {
  ledger.add(self, "marks", 1);
}

export function play(self: ElementRef): void {
  ledger.move(self, element.parent(self)!, "pack");
  report("{name} is played.");
}

export function search(self: ElementRef): void {
  secretly(() => {
    const curse = element.var(self, "curse");
    if (curse !== "") report("Blind: {found} at {roll}.", { found: curse, roll: dice.roll("1d20") });
  });
  report("{name} searches.");
}

export function bid(self: ElementRef, nerve: number): void {
  ledger.set(self, "plan", `Bid ${nerve}`);
}

export function hex(self: ElementRef, victim: ElementRef, curse: string): void {
  ledger.set(victim, "curse", curse);
}

// Whether the band is written at all is a secret.
export function spread(self: ElementRef): void {
  const band = element.refs(self, "band").filter((sheet) => element.framework(sheet) === "fighter");
  secretly(() => {
    const curse = element.var(self, "curse");
    if (curse !== "") band.forEach((sheet) => ledger.set(sheet, "curse", curse + "!"));
  });
  report("A chill spreads.");
}

export function peek(self: ElementRef): void {
  secretly(() => {
    throw new Error("the top card is " + element.var(element.children(self, "deck")[0], "name"));
  });
}
