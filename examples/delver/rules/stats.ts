// Each modifier's field, and the score that it comes from.
export const MODIFIERS = {
  might_mod: "might",
  agility_mod: "agility",
  grit_mod: "grit",
  wits_mod: "wits",
  insight_mod: "insight",
  charm_mod: "charm",
} as const;

export const SKILLS = [
  "climbing", "wrestling", "sneaking", "tinkering", "marching", "swimming",
  "lore", "searching", "listening", "mending", "bargaining", "bluffing",
] as const;

// The fields that count unspent spell slots, from the first circle up.
export const SLOTS = ["slots_1", "slots_2", "slots_3"] as const;

export type Modifier = keyof typeof MODIFIERS;
export type Ability = (typeof MODIFIERS)[Modifier];
export type Skill = (typeof SKILLS)[number];
export type Slots = (typeof SLOTS)[number];

export function modifierOf(score: number): number {
  return math.floor((score - 10) / 2);
}

export function hitPoints(calling: string, level: number, grit: number): number {
  const { first_hp, later_hp } = table.get("classes", calling);
  return first_hp + later_hp * (level - 1) + modifierOf(grit) * level;
}

export function slotsOf(calling: string, level: number): Record<Slots, number> {
  const { circle_1, circle_2, circle_3 } = table.get("levels", level);
  if (table.get("classes", calling).casts_with === null) return { slots_1: 0, slots_2: 0, slots_3: 0 };
  return { slots_1: circle_1, slots_2: circle_2, slots_3: circle_3 };
}

export function spellsOf(calling: string, level: number): string[] {
  const spells = table.rows("spells").filter((spell) => spell.class === calling && spell.level <= level);
  return spells.map((spell) => spell.name);
}
