export function construct(name: string, size: 4 | 6 | 8): { name: string; size: number; filled: number } {
  return { name, size, filled: 0 };
}
