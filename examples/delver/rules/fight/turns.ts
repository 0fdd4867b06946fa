import { release } from "./effects";
import { isHero, isStanding, shown } from "./fighter";

// The expedition keeps the order in "fighters", and whose turn it is in "current".

function takesTurns(who: ElementRef): boolean {
  return isStanding(who) || element.var(who, "state") === "Dying";
}

export function stopTurn(expedition: ElementRef): void {
  for (const who of element.refs(expedition, "current")) ledger.set(who, "acting", false);
  ledger.setRefs(expedition, "current", []);
}

function startTurn(expedition: ElementRef, who: ElementRef): void {
  ledger.setRefs(expedition, "current", [who]);
  ledger.set(who, "acting", true);
  report("{who} is next.", { who: shown(who) });
  if (element.framework(who) === "hero") release(who, "turn");
}

// The turns stop once one side has nobody standing.
export function passTurn(expedition: ElementRef): void {
  const order = element.refs(expedition, "fighters");
  const later = order.slice(order.indexOf(element.refs(expedition, "current")[0]) + 1);
  stopTurn(expedition);

  const standing = order.filter(isStanding);
  if (!standing.some(isHero)) {
    ledger.set(expedition, "phase", "Lost");
    return report("The party has fallen.");
  }
  if (standing.every(isHero)) {
    ledger.set(expedition, "phase", "Won");
    return report("The fight is won.");
  }
  if (!later.some(takesTurns)) {
    ledger.add(expedition, "round", 1);
    report("Round {number}.", { number: element.var(expedition, "round") });
  }
  startTurn(expedition, [...later, ...order].filter(takesTurns)[0]);
}

// A player may not act on the GM's sheet, but a rule on their own sheet may write to it.
export function end_turn(self: ElementRef): void {
  if (!element.var(self, "acting")) refuse("It is not your turn.");
  if (element.children(self, "saves").length > 0) refuse("Roll your save first.");
  ledger.set(self, "acting", false);
  for (const expedition of element.refs(self, "expedition")) {
    if (element.refs(expedition, "current").includes(self)) passTurn(expedition);
  }
}
