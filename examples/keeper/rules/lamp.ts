interface Lamp {
  name: string;
  oil: number;
}

export function construct(name: string, oil: number): Lamp {
  return { name, oil };
}
