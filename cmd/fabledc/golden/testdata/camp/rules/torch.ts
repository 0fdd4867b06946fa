export function construct(name: string, oil: number): { name: string; oil: number } { return { name, oil }; }
