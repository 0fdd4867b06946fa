export function construct(name: string): { name: string; circle: number; power: string | null; text: string } {
  const spell = table.get("spells", name);
  return { name, circle: spell.circle, power: spell.dice, text: spell.text };
}
