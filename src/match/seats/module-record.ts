import { getHeapStatistics } from "node:v8";
import type { Failure } from "../../core/match.js";
import { timeoutAfter } from "./seat.js";

/** What the runtime knows after a module's turn. */
export interface TurnReport {
  readonly wasStopped: boolean;
  /** In the whole game so far. */
  readonly errorCount: number;
  readonly firstError: string | null;
}

/** The runtime would rescue such a bot on every turn, but each of those turns costs the whole limit. */
const LATE_TURNS_UNTIL_STUCK = 3;

/** Judges a module's turns, wherever it runs. */
export class ModuleRecord {
  private readonly patience: number;
  private latest: TurnReport | null = null;
  private lateCount: number = 0;
  private lateStreak: number = 0;

  constructor(patience: number = 1) {
    this.patience = patience;
  }

  judge(report: TurnReport, milliseconds: number, limitMs: number): Failure | null {
    // Only the runtime's patience let such a turn finish.
    const isLate = report.wasStopped || (this.patience > 1 && milliseconds > limitMs);
    this.latest = report;
    this.lateCount += Number(isLate);
    this.lateStreak = isLate ? this.lateStreak + 1 : 0;
    if (milliseconds > limitMs * this.patience) return timeoutAfter(limitMs);
    if (this.lateStreak < LATE_TURNS_UNTIL_STUCK) return null;
    const reason = `hangs: it was stopped at the deadline on ${LATE_TURNS_UNTIL_STUCK} turns in a row`;
    return { kind: "timeout", reason };
  }

  warnings(): string[] {
    const warnings: string[] = [];
    const { errorCount = 0, firstError } = this.latest ?? {};
    if (errorCount > 0) warnings.push(`threw on ${errorCount} turn(s), first on ${firstError}`);
    if (this.lateCount > 0) warnings.push(`was stopped at the deadline on ${this.lateCount} turn(s)`);
    return warnings;
  }
}

/** V8 enforces a limit on the heap only, and typed arrays and WASM memories lie outside it. */
export function holdsTooManyBuffers(limitMiB: number): boolean {
  return getHeapStatistics().external_memory > limitMiB * 2 ** 20;
}
