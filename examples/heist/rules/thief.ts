const DOTS = 7;

interface Thief {
  name: string;
  cover: string;
  sneak: number;
  crack: number;
  con: number;
  scout: number;
  brawl: number;
  flee: number;
  kit: Tool[];
  stress: number;
  max_stress: number;
  scars: number;
  retired: boolean;
  extra_dice: number;
  cards_held: number;
  notes: string;
}

// An array of literals makes a multiple choice.
type Tool = "Skeleton key" | "Forged papers" | "Smoke pellet" | "Silk line" | "Sleeping drops" | "Fat bribe";

export function construct(
  name: string,
  cover: string,
  sneak: number,
  crack: number,
  con: number,
  scout: number,
  brawl: number,
  flee: number,
  kit: Tool[],
): Thief {
  const spent = sneak + crack + con + scout + brawl + flee;
  if (spent !== DOTS) refuse(`Spend exactly ${DOTS} dots. You have spent ${spent}.`);
  const fresh = { stress: 0, max_stress: 0, scars: 0, retired: false, extra_dice: 0, cards_held: 0, notes: "" };
  return { name, cover, sneak, crack, con, scout, brawl, flee, kit, ...fresh };
}
