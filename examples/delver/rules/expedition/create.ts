export function construct(name: string): { name: string; scene: string; notes: string } {
  return { name, scene: "The stair goes down into the dark.", notes: "" };
}
