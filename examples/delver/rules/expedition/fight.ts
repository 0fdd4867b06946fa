import { attack } from "../fight/attack";
import { endConditions } from "../fight/conditions";
import { clearEffects, stopSustaining } from "../fight/effects";
import { isDead, isHelpless, isHero, isStanding, sum } from "../fight/fighter";
import { rollSaves } from "../fight/saves";
import { foesOf } from "../fight/sides";
import { passTurn, stopTurn } from "../fight/turns";
import { death_save } from "../hero/dying";
import { award_xp } from "../hero/levels";

function monstersOf(expedition: ElementRef): ElementRef[] {
  return element.refs(expedition, "fighters").filter((who) => !isHero(who));
}

function mustBeFighting(expedition: ElementRef): void {
  if (element.var(expedition, "phase") !== "Fighting") refuse("Nobody is fighting.");
}

export function skip_turn(self: ElementRef): void {
  mustBeFighting(self);
  passTurn(self);
}

// A plain turn, with a weapon, at a foe picked by the dice. It is also how scenarios play whole fights.
export function play_turn(self: ElementRef): void {
  mustBeFighting(self);
  for (const who of element.refs(self, "current")) {
    rollSaves(who);
    const foes = foesOf(who).filter(isStanding);
    if (element.var(who, "state") === "Dying") {
      death_save(who, dice.roll("1d20"));
    } else if (isStanding(who) && !isHelpless(who) && foes.length > 0) {
      const pick = foes.length === 1 ? 1 : dice.roll(`1d${foes.length}`);
      attack(who, foes[pick - 1], "Normal");
    }
  }
  passTurn(self);
}

export function roll_saves(self: ElementRef): void {
  const waiting = monstersOf(self).filter((monster) => element.children(monster, "saves").length > 0);
  if (waiting.length === 0) refuse("No monster has a save to roll.");
  waiting.forEach(rollSaves);
}

// A removed sheet drops out of every list of refs by itself.
function clear(expedition: ElementRef, monsters: ElementRef[]): void {
  ledger.add(expedition, "spoils", sum(monsters.map((monster) => element.var(monster, "xp"))));
  for (const monster of monsters) ledger.remove(monster);
}

export function clear_dead(self: ElementRef): void {
  const dead = monstersOf(self).filter(isDead);
  if (dead.length === 0) refuse("No monster is dead.");
  if (element.refs(self, "current").some((who) => dead.includes(who))) passTurn(self);
  clear(self, dead);
}

export function end_encounter(self: ElementRef): void {
  if (element.var(self, "phase") === "Exploring") refuse("There is no encounter to end.");
  stopTurn(self);
  const heroes = element.refs(self, "fighters").filter(isHero);
  for (const hero of heroes) {
    stopSustaining(hero);
    clearEffects(hero);
    endConditions(hero, "fight");
    ledger.setRefs(hero, "touched", []);
  }
  clear(self, monstersOf(self));
  report("The encounter is over.");
  if (element.var(self, "phase") !== "Lost") {
    for (const hero of heroes.filter((who) => !isDead(who))) award_xp(hero, element.var(self, "spoils"));
  }
  ledger.setRefs(self, "fighters", []);
  ledger.set(self, "phase", "Exploring");
  ledger.set(self, "round", 0);
  ledger.set(self, "spoils", 0);
}
