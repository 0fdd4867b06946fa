import { FRESH, sum, type Fighter } from "../fight/fighter";
import { hitPoints, MODIFIERS, SKILLS, slotsOf, spellsOf } from "../stats";
import type { Ability, Modifier, Skill, Slots } from "../stats";

const ABILITY_POINTS = 74;

// Ledger functions work these out, so they start at zero.
const DERIVED = [
  "training", "defence", "to_hit", "damage_bonus", "ambush_dice", "load", "capacity",
  "spell_target", "max_slots_1", "max_slots_2", "max_slots_3",
] as const;

type Derived = Modifier | Skill | (typeof DERIVED)[number];

interface Hero extends Fighter, Record<Ability | Slots | Derived, number> {
  calling: string;
  level: number;
  xp: number;
  trained: string[];
  rest_dice: number;
  death_passes: number;
  death_fails: number;
  burdened: boolean;
  gold: number;
  sustaining: string;
  notes: string;
  gm_notes: string;
}

type Kit = { framework: FrameworkRef; params: { name: string; equipped?: boolean } };
type Spell = { framework: FrameworkRef; params: { name: string } };

// The wizard shows this as the player types. While it refuses, the hero cannot be made.
export function points_left(might: number, agility: number, grit: number, wits: number, insight: number, charm: number): void {
  const spent = sum([might, agility, grit, wits, insight, charm]);
  if (spent > ABILITY_POINTS) refuse("Your abilities add up to {spent}, and the most is {most}.", { spent, most: ABILITY_POINTS });
  report("Points left: {left}.", { left: ABILITY_POINTS - spent });
}

export function construct(
  name: string,
  calling: string,
  might: number,
  agility: number,
  grit: number,
  wits: number,
  insight: number,
  charm: number,
  trained: string[],
): { values: Hero; children: { pack: Kit[]; spells: Spell[] } } {
  const scores = { might, agility, grit, wits, insight, charm };
  const { critical, weapon, armour } = table.get("classes", calling);
  const hp = hitPoints(calling, 1, grit);
  const zeros = [...Object.keys(MODIFIERS), ...SKILLS, ...DERIVED].map((field) => [field, 0]);
  const values: Hero = {
    name, calling, level: 1, xp: 0, ...scores, trained,
    hp, max_hp: hp, rest_dice: 1, death_passes: 0, death_fails: 0,
    weapon, damage: "", critical, burdened: false, gold: dice.roll("3d6+10"),
    sustaining: "", notes: "", gm_notes: "",
    ...FRESH,
    ...slotsOf(calling, 1),
    ...(Object.fromEntries(zeros) as Record<Derived, number>),
  };

  const pack: Kit[] = [
    { framework: "weapon", params: { name: weapon, equipped: true } },
    { framework: "potion", params: { name: "Red cordial" } },
    { framework: "gear", params: { name: "Rations" } },
    { framework: "gear", params: { name: "Torches" } },
  ];
  if (armour !== null) pack.splice(1, 0, { framework: "armour", params: { name: armour, equipped: true } });
  const spells = spellsOf(calling, 1).map((spell) => ({ framework: "spell", params: { name: spell } }));
  return { values, children: { pack, spells } };
}
