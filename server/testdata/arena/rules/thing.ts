export function construct(name: string): { name: string; marks: number } {
  return { name, marks: 0 };
}
