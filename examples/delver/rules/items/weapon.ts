import type { Equipment } from "./item";

interface Weapon extends Equipment {
  damage: string;
  damage_bonus: number;
  modifier: string;
  reach: string;
}

export function construct(name: string, equipped: boolean): Weapon {
  return { ...table.get("weapons", name), equipped, place: "hand", damage_bonus: 0 };
}
