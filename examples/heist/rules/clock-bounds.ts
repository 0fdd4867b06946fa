export function within_the_dial(self: ElementRef): boolean {
  const filled = element.var(self, "filled");
  return filled >= 0 && filled <= element.var(self, "size");
}
