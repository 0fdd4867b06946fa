import { isDead, modifier, nameOf } from "../fight/fighter";
import { passTurn } from "../fight/turns";

// Makes "Cellar rat 1" and "Cellar rat 2" of namesakes.
function numberNamesakes(newcomers: ElementRef[], present: ElementRef[]): void {
  const names = [...present, ...newcomers].map(nameOf);
  for (const monster of newcomers) {
    const kind = nameOf(monster);
    if (names.filter((name) => name === kind || name.startsWith(`${kind} `)).length === 1) continue;
    let number = 1;
    while (names.includes(`${kind} ${number}`)) number++;
    names.push(`${kind} ${number}`);
    ledger.set(monster, "name", `${kind} ${number}`);
  }
}

// Starts a fight, or adds to the one under way. All who are new to it roll initiative.
export function bring_in(self: ElementRef, monsters: ElementRef[]): void {
  const party = element.refs(self, "party").filter((hero) => !isDead(hero));
  if (party.length === 0) refuse("Gather the party first.");
  const present = element.refs(self, "fighters");
  if (monsters.some((monster) => present.includes(monster))) refuse("That monster is in the fight already.");
  numberNamesakes(monsters, present);
  for (const monster of monsters) ledger.set(monster, "revealed", true);

  const newcomers = [...party.filter((hero) => !present.includes(hero)), ...monsters];
  for (const who of newcomers) {
    ledger.set(who, "initiative", dice.roll("1d20") + modifier(who, "agility"));
    ledger.setRefs(who, "expedition", [self]);
  }
  const order = [...present, ...newcomers].toSorted((a, b) => element.var(b, "initiative") - element.var(a, "initiative"));
  ledger.setRefs(self, "fighters", order);
  report("To arms: {monsters}!", { monsters: monsters.map(nameOf) });

  if (element.var(self, "phase") === "Fighting") return;
  ledger.set(self, "phase", "Fighting");
  ledger.set(self, "round", 1);
  passTurn(self);
}

// In place of parameters, create and attach take the id of a preset.
export function add_foes(self: ElementRef, monster: string, count: number): void {
  bring_in(self, Array.from({ length: count }, () => ledger.create("monster", monster)));
}

// Monsters that lie in wait are members of a secret collection, and not yet sheets.
export function lay_ambush(self: ElementRef, monster: string, count: number): void {
  for (let n = 0; n < count; n++) ledger.attach(self, "lurking", "monster", monster);
}

const MAKINGS = ["name", "trick", "xp", "max_hp", "defence", "knack", "weapon", "damage", "ambush_dice"];
const WOUNDS = ["hp", "state", "conditions"];

function stored(monster: ElementRef, fields: string[]) {
  return Object.fromEntries(fields.map((field) => [field, element.base(monster, field)]));
}

export function spring_ambush(self: ElementRef): void {
  const lurkers = secretly(() =>
    element.children(self, "lurking").map((member) => ({ member, makings: stored(member, MAKINGS), wounds: stored(member, WOUNDS) })),
  );
  if (lurkers.length === 0) refuse("Nothing lies in wait.");
  const monsters = lurkers.map(({ member, makings, wounds }) => {
    const monster = ledger.create("monster", makings);
    for (const field of WOUNDS) ledger.set(monster, field, wounds[field]);
    ledger.detach(member);
    return monster;
  });
  bring_in(self, monsters);
}
