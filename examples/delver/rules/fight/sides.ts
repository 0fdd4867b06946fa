import { isDead, isHero } from "./fighter";

// Pickers offer what these return, and the server takes nothing else. So an action need not check its target again.

function living(who: ElementRef, list: "party" | "fighters"): ElementRef[] {
  return element.refs(who, "expedition").flatMap((expedition) => element.refs(expedition, list)).filter((other) => !isDead(other));
}

export function foesOf(who: ElementRef): ElementRef[] {
  return living(who, "fighters").filter((other) => isHero(other) !== isHero(who));
}

// The rest of the party.
export function friendsOf(hero: ElementRef): ElementRef[] {
  return living(hero, "party").filter((other) => other !== hero);
}
