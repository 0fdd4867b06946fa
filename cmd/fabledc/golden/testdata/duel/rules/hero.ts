interface Card { framework: FrameworkRef; params: { name: string } }

export function construct(name: string): {
  values: { name: string; hp: number; down: boolean; curse: number };
  children: { deck: Card[] };
} {
  const deck = ["Ace", "King", "Queen"].map((face): Card => ({ framework: "card", params: { name: face } }));
  return { values: { name, hp: 6, down: false, curse: 0 }, children: { deck } };
}
