export function construct(name: string): { name: string; charges: number } {
  return { name, charges: 100 };
}
