export function down(currentValue: boolean, self: ElementRef): boolean { return (element.var(self, "hp") as number) <= 0; }
export function doom(currentValue: number, self: ElementRef): number { return currentValue + (element.var(self, "down") ? 10 : 0); }
