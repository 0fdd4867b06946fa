type Card = { framework: FrameworkRef; params: { name: string } };

interface Crew {
  values: { name: string; heat: number; cards_left: number };
  children: { deck: Card[] };
}

export function construct(name: string): Crew {
  const names = table.rows("cards").flatMap((row) => Array.from({ length: row.copies }, () => row.name));
  const deck = dice.shuffle(names).map((card) => ({ framework: "card", params: { name: card } }));
  return { values: { name, heat: 0, cards_left: 0 }, children: { deck } };
}
