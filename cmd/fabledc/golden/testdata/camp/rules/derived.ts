export function load(currentValue: number, self: ElementRef): number {
  return element.children(self, "pack").reduce((sum, torch) => sum + (element.var(torch, "oil") as number), currentValue);
}
export function pace(currentValue: number, self: ElementRef): number { return currentValue - (element.var(self, "load") as number); }
export function limp(currentValue: number, self: ElementRef): number { return element.var(self, "down") ? element.var(self, "load") as number : currentValue; }
