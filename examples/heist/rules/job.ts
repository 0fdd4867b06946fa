type Clock = { framework: FrameworkRef; params: { name: string; size: 4 | 6 | 8 } };

interface Job {
  values: { name: string; prize: string };
  children: { alarm: Clock; obstacles: Clock[] };
}

// The alarm is a slot, which always holds one child. The obstacles are a collection, and come and go.
export function construct(name: string, prize: string, alarm_size: 4 | 6 | 8): Job {
  return {
    values: { name, prize },
    children: {
      alarm: { framework: "clock", params: { name: "Alarm", size: alarm_size } },
      obstacles: [{ framework: "clock", params: { name: "Get inside", size: 4 } }],
    },
  };
}
