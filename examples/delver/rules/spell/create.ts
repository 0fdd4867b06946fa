export function construct(name: string): { name: string; circle: number; text: string } {
  const { circle, text } = table.get("spells", name);
  return { name, circle, text };
}
