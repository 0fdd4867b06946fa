interface Card { framework: FrameworkRef; params: { name: string } }

export function construct(name: string, curse: string, plan: string, top: string): {
  values: { name: string; gold: number; luck: number; curse: string; plan: string };
  children: { deck: Card[] };
} {
  const deck = [top, "King", "Queen"].map((card): Card => ({ framework: "thing", params: { name: card } }));
  return { values: { name, gold: 100, luck: 0, curse, plan }, children: { deck } };
}
