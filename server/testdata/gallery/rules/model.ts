interface Thing {
  framework: FrameworkRef;
  params: { name: string };
}

interface Model {
  values: {
    name: string; notes: string; mood: string; undrawn: string; lit: boolean; rival: string | null;
    hp: number; max_hp: number; ticks: number; luck: number; charm: number; weight: number;
    tags: string[]; debts: { to: string; sum: number; paid: boolean }[]; coins: Record<string, number>;
  };
  children: { hat: Thing; bag: Thing[] };
}

const thing = (name: string): Thing => ({ framework: "thing", params: { name } });

export function construct(name: string, secret: string, pebbles: number): Model {
  return {
    values: {
      name, notes: "", mood: "calm", undrawn: secret, lit: false, rival: null,
      hp: 7, max_hp: 10, ticks: 0, luck: 1, charm: 0, weight: 0.1 + 0.2,
      tags: ["<em>bold</em>", "tall"], debts: [{ to: "Bank", sum: 12, paid: false }], coins: { gold_bits: 3 },
    },
    children: { hat: thing("Top hat"), bag: [thing("Rope"), thing("<s>Nail</s>"), ...Array.from({ length: pebbles }, (_, i) => thing(`Pebble ${i}`))] },
  };
}
