export function tick(self: ElementRef, ticks: number): void {
  const size = element.var(self, "size");
  ledger.set(self, "filled", math.clamp(element.var(self, "filled") + ticks, 0, size));
  if (element.var(self, "filled") === size) report("The clock is full!");
}

export function add_obstacle(self: ElementRef, obstacle: string, size: 4 | 6 | 8): void {
  ledger.attach(self, "obstacles", "clock", { name: obstacle, size });
}

export function remove_obstacle(self: ElementRef, obstacle: ElementRef): void {
  ledger.detach(obstacle);
}
