export function max_stress(currentValue: number, self: ElementRef): number {
  return 7 - element.var(self, "scars");
}

export function retired(currentValue: boolean, self: ElementRef): boolean {
  return element.var(self, "scars") >= 3;
}

export function a_box_is_free(self: ElementRef): boolean {
  const stress = element.var(self, "stress");
  return stress >= 0 && stress < element.var(self, "max_stress");
}
