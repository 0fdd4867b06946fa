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
  return { name, cover, sneak, crack, con, scout, brawl, flee, kit, stress: 0, max_stress: 0, scars: 0, retired: false, notes: "" };
}
