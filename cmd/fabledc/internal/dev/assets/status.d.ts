// What /dev/status sends: see status.go.

interface Finding {
  severity: "error" | "warning";
  code: string;
  place: string;
  message: string;
  excerpt: string;
}

interface Findings {
  entries: Finding[];
  more: number;
}

interface DevStatus {
  role: "gm" | "player";
  stage: number;
  broken: boolean;
  build: Findings;
  crash?: string;
  tests?: { passed: number; failed: number; list: Findings };
  steps: number;
  made: number;
  strayed: boolean;
  stop?: { kind: "create" | "action" | "undo" | "other"; element: string; action: string; refused: boolean; reason: string; fault?: Finding[] };
  fault?: Finding[];
  faults: number;
}
