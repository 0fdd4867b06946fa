import { sum } from "../fighter";

export function encounter(self: ElementRef): void {
  if (element.children(self, "foes").length > 0) refuse("End this encounter first.");
  const { monster, count, scene } = table.roll("encounters");
  ledger.set(self, "scene", scene);
  if (monster !== null && count !== null) add_foes(self, monster, dice.roll(count));
}

export function add_foes(self: ElementRef, monster: string, count: number): void {
  for (let n = 1; n <= count; n++) {
    // In place of parameters, attach takes the id of a preset.
    const foe = ledger.attach(self, "foes", "monster", monster);
    const kind = element.var(foe, "name");
    const place = element.children(self, "foes").length;
    if (n === 1) report("{count} × {kind}.", { count, kind });
    if (count > 1 || place > 1) ledger.set(foe, "name", `${kind} ${place}`);
  }
}

export function end_encounter(self: ElementRef): void {
  const foes = element.children(self, "foes");
  if (foes.length === 0) refuse("There are no foes here.");
  report("Each hero earns {xp} experience.", { xp: sum(foes.map((foe) => element.var(foe, "xp"))) });
  for (const foe of foes) ledger.detach(foe);
}

export function treasure(self: ElementRef): void {
  const { gold, find } = table.roll("treasure");
  report("The party finds {gold} gold in {find}.", { gold: dice.roll(gold), find });
}
