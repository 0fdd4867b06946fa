export function luck(stored: number, self: ElementRef): number {
  return stored + (element.var(self, "ticks") as number);
}

export function charm(stored: number, self: ElementRef): number {
  return stored + (element.var(self, "luck") as number) + (element.var(element.child(self, "hat"), "shine") as number);
}
