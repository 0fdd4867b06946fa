export function crewOf(thief: ElementRef): ElementRef {
  return element.refs(thief, "crew")[0] ?? refuse("Join a crew first.");
}

// A thief and their crew refer to each other, so that a rule can go either way.
export function join(self: ElementRef, crew: ElementRef): void {
  for (const old of element.refs(self, "crew")) {
    ledger.setRefs(old, "members", element.refs(old, "members").filter((thief) => thief !== self));
    secretly(() => element.children(self, "hand").forEach((card) => ledger.move(card, old, "deck")));
  }
  ledger.setRefs(self, "crew", [crew]);
  ledger.setRefs(crew, "members", [...element.refs(crew, "members"), self]);
  report("{name} joins {crew}.");
}

export function cool_off(self: ElementRef): void {
  if (element.var(self, "heat") === 0) refuse("Nobody is looking for this crew.");
  ledger.add(self, "heat", -1);
}
