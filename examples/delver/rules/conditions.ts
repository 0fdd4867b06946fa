export function add_condition(self: ElementRef, condition: string): void {
  const conditions = new Set(element.var(self, "conditions")).add(condition);
  ledger.set(self, "conditions", [...conditions]);
}

export function end_condition(self: ElementRef, condition: string): void {
  const others = element.var(self, "conditions").filter((name) => name !== condition);
  ledger.set(self, "conditions", others);
}
