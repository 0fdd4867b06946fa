import { crewOf } from "./company";
import { take_stress } from "./moves";

const DEALT = 2;

// Both ends of the move are secret, so nobody learns which card it was but the thief who gets it.
function takeCards(thief: ElementRef, crew: ElementRef, count: number): void {
  secretly(() => {
    for (const card of element.children(crew, "deck").slice(0, count)) ledger.move(card, thief, "hand");
  });
}

export function deal(self: ElementRef): void {
  const thieves = element.refs(self, "members");
  if (thieves.length === 0) refuse("Nobody has joined this crew.");
  for (const card of element.children(self, "played")) ledger.move(card, self, "deck");
  secretly(() => {
    const held = thieves.flatMap((thief) => element.children(thief, "hand"));
    // A move goes to the end of the deck, so moving every card puts them in the shuffled order.
    for (const card of dice.shuffle([...element.children(self, "deck"), ...held])) ledger.move(card, self, "deck");
  });
  for (const thief of thieves) takeCards(thief, self, DEALT);
  report("Two cards each for {thieves}.", { thieves });
}

export function draw(self: ElementRef): void {
  const crew = crewOf(self);
  if (element.var(crew, "cards_left") === 0) refuse("The deck is empty.");
  report("{name} draws a card.");
  takeCards(self, crew, 1);
  take_stress(self, 1);
}

// An action on a secret card may read that card. Moving it to an open collection turns it face up.
export function play(self: ElementRef): void {
  const thief = element.parent(self);
  if (!thief || element.framework(thief) !== "thief") refuse("That card is in nobody's hand.");
  const card = table.get("cards", element.var(self, "name"));
  ledger.add(thief, "extra_dice", card.dice);
  ledger.add(thief, "stress", -math.min(card.calms, element.var(thief, "stress")));
  ledger.move(self, crewOf(thief), "played");
  report("{thief} plays: {card}.", { thief, card: card.name });
}
