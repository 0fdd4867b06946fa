// What the trait fighter needs from a constructor. It adds the fields that start alike for everyone by itself.
export interface Fighter {
  name: string;
  state: "Standing" | "Dying" | "Stable" | "Dead";
  looks: "Unhurt" | "Hurt" | "Reeling" | "Dying" | "Stable" | "Dead";
  hp: number;
  max_hp: number;
  defence: number;
  weapon: string;
  to_hit: number;
  damage: string;
  damage_bonus: number;
  critical: number;
  ambush_dice: number;
  conditions: string[];
}

export const FRESH: Pick<Fighter, "state" | "looks" | "conditions"> = { state: "Standing", looks: "Unhurt", conditions: [] };

export function nameOf(thing: ElementRef): string {
  return element.var(thing, "name");
}

// In a report, an element reads "Someone" once it is removed. So a monster is reported by its name, which stays in
// the log when the dead are cleared. One that lies in wait inside the expedition stays an element, and so nameless.
export function shown(who: ElementRef): ElementRef | string {
  return element.framework(who) === "monster" && element.parent(who) === null ? nameOf(who) : who;
}

export function isHero(who: ElementRef): boolean {
  return element.framework(who) === "hero";
}

export function isStanding(who: ElementRef): boolean {
  return element.var(who, "state") === "Standing";
}

export function isDead(who: ElementRef): boolean {
  return element.var(who, "state") === "Dead";
}

// Those that were set by hand, and those that an effect holds on the fighter. Each counts once.
export function conditionsOf(who: ElementRef) {
  const names = new Set([...element.var(who, "conditions"), ...element.children(who, "effects").map(nameOf)]);
  return [...names].map((name) => table.get("conditions", name));
}

export function isHelpless(who: ElementRef): boolean {
  return conditionsOf(who).some((condition) => condition.helpless);
}

// A monster has one number for all of its abilities.
export function modifier(who: ElementRef, ability: string): number {
  return element.framework(who) === "hero" ? element.var(who, `${ability}_mod`) : element.var(who, "knack");
}

export function mustLive(who: ElementRef): void {
  if (isDead(who)) refuse("It is too late for that.");
}

export function mustBeAble(who: ElementRef): void {
  if (!isStanding(who)) refuse("The fallen cannot do that.");
  if (isHelpless(who)) refuse("The senseless cannot do that.");
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, n) => total + n, 0);
}
