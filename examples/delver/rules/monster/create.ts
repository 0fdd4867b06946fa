import { FRESH, type Fighter } from "../fight/fighter";

interface Monster extends Fighter {
  knack: number;
  xp: number;
  trick: string;
  revealed: boolean;
}

export function construct(
  name: string,
  trick: string,
  xp: number,
  max_hp: number,
  defence: number,
  knack: number,
  weapon: string,
  damage: string,
  ambush_dice: number,
): Monster {
  const attack = { weapon, to_hit: knack + 2, damage, damage_bonus: knack, critical: 20, ambush_dice };
  return { name, trick, xp, hp: max_hp, max_hp, defence, knack, revealed: false, ...attack, ...FRESH };
}
