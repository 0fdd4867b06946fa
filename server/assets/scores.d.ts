type ScoreTile = {
  id: string;
  file: string;
  name: string;
  minPlayers: number;
  maxPlayers: number;
  colors: { primary: string; secondary?: string };
  icon?: string;
  hasIconImage?: boolean;
  hasBannerImage?: boolean;
  bundled?: boolean;
};
type ScoreOption = {
  id: string;
  label: string;
  type: "boolean" | "number" | "select";
  defaultValue: unknown;
  options?: { label: string; value: unknown }[];
};
type ScoreCategory = { id: string; label: string; icon?: string; color?: string };
type ScoreDefinition = {
  description?: string;
  scoreType: string;
  scoreFormula: { strategy?: string; resetThreshold?: number; resetTo?: number; oncePerPlayer?: boolean };
  targetScore?: { type: string; value?: number; optionId?: string; customSentinel?: unknown; customOptionId?: string };
  targetScoreCondition?: string;
  fixedRounds?: number;
  options?: ScoreOption[];
};
type ScoreStanding = { player: string; seat: number; total: string; rank: number };
type ScoreSummary = {
  id: string;
  seq: number;
  version: number;
  tile: ScoreTile;
  started: string;
  counted: number;
  finished: boolean;
  ended: boolean;
  standings: ScoreStanding[];
};
type ScoreCell = { score: string; categories?: Record<string, string>; total?: string; reset?: boolean };
type ScoreGame = ScoreSummary & {
  definition: ScoreDefinition;
  players: string[];
  options: Record<string, unknown>;
  target?: string;
  categories: ScoreCategory[];
  rounds: ScoreCell[][];
};
/** What was typed for a round, by seat or by seat and category: "1" or "1.apples". */
type TypedScores = Record<string, string>;
type ScoreDiagnostic = { severity: "error" | "warning"; at: { line: number; column: number }; message: string; near?: string; hint?: string };
