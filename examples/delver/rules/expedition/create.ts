interface Expedition {
  name: string;
  scene: string;
  notes: string;
  underway: boolean;
  phase: "Exploring" | "Fighting" | "Won" | "Lost";
  round: number;
  spoils: number;
  hidden: string;
  hidden_target: number;
}

export function construct(name: string, scene: string): Expedition {
  const calm = { underway: false, phase: "Exploring", round: 0, spoils: 0 } as const;
  return { name, scene, notes: "", ...calm, hidden: "", hidden_target: 0 };
}
