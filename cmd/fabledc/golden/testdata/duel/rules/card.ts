export function construct(name: string): { name: string } { return { name }; }
