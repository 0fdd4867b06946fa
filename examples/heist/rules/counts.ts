// Everyone may know how many cards there are. Reading even that much of a secret takes secretly.

export function cards_left(currentValue: number, self: ElementRef): number {
  return secretly(() => element.children(self, "deck").length);
}

export function cards_held(currentValue: number, self: ElementRef): number {
  return secretly(() => element.children(self, "hand").length);
}
