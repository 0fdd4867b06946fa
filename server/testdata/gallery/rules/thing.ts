export function construct(name: string): { name: string; shine: number; whole: boolean } {
  return { name, shine: 0, whole: true };
}
