export function lacking(self: ElementRef): string[] {
  return table.rows("conditions").map(({ name }) => name).filter((name) => !element.var(self, "conditions").includes(name));
}

export function add_condition(self: ElementRef, condition: string): void {
  const conditions = new Set(element.var(self, "conditions")).add(condition);
  ledger.set(self, "conditions", [...conditions]);
}

// It ends the condition whether that was set by hand or is held by an effect.
export function end_condition(self: ElementRef, condition: string): void {
  const others = element.var(self, "conditions").filter((name) => name !== condition);
  ledger.set(self, "conditions", others);
  for (const effect of element.children(self, "effects")) {
    if (element.var(effect, "name") === condition) ledger.detach(effect);
  }
}

// Some conditions end by themselves, after an attack or a fight.
export function endConditions(who: ElementRef, after: "attack" | "fight"): void {
  for (const condition of table.rows("conditions")) {
    if (condition.ends_after === after) end_condition(who, condition.name);
  }
}
