export interface Spell {
  name: string;
  circle: number;
  targets: number;
  power: string | null;
  text: string;
}

export function construct(name: string): Spell {
  const { circle, targets, dice: power, text } = table.get("spells", name);
  return { name, circle, targets, power, text };
}
