import type { Equipment } from "./item";

interface Armour extends Equipment {
  bonus: number;
  heft: number;
}

export function construct(name: string, equipped: boolean): Armour {
  return { ...table.get("armour", name), equipped };
}
