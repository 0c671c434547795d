import { type Latency, summariseLatency } from "../core/latency.js";
import type { Backend } from "../core/tools.js";
import type { ProfileRun } from "./profile.js";
import { type FunctionTime, timeByFunction } from "./samples.js";
import type { Phase } from "./span-recorder.js";
import type { TimedTurn } from "./time-turns.js";

/** The turns in which the bot had from `minUnits` to `maxUnits` units. */
export interface UnitBand {
  readonly minUnits: number;
  readonly maxUnits: number;
  readonly turns: number;
  readonly latency: Latency;
}

export interface SlowTurn {
  readonly turn: number;
  /** From the timed run; the functions are from the same turn of the sampled one. */
  readonly durationMs: number;
  readonly functions: readonly FunctionTime[];
}

export interface SummaryOptions {
  readonly limitMs: number;
  readonly budgetMs: number | null;
  /** The recorded game's, so that every run has the same bands. */
  readonly peakUnits: number;
  /** How many turns are shown alone. */
  readonly slowest: number;
}

export interface RunSummary extends Pick<ProfileRun, "failure" | "warnings"> {
  readonly backend: Backend | null;
  /** With the warm-up, and for a command its start. Nothing else here counts the set-up exchange. */
  readonly setupMs: number;
  readonly turns: number;
  readonly latency: Latency;
  readonly worstTurn: number | null;
  readonly turnsOverLimit: number;
  /** The numbers of the turns that took longer than the budget. */
  readonly overBudget: readonly number[];
  /** From turn 1 on. */
  readonly turnsMs: readonly number[];
  readonly sampledTurns: number;
  readonly functions: readonly FunctionTime[];
  readonly slowestTurns: readonly SlowTurn[];
  readonly phases: readonly Phase[];
  readonly byUnits: readonly UnitBand[];
}

const MAX_BANDS = 8;

export function summarise(run: ProfileRun, options: SummaryOptions): RunSummary {
  const { limitMs, budgetMs, peakUnits, slowest } = options;
  const { samples } = run;
  const [setup, ...turns] = run.turns;
  const latency = latencyOf(turns);
  return {
    backend: run.backend,
    setupMs: setup.durationMs,
    turns: turns.length,
    latency,
    worstTurn: turns.find(({ durationMs }: TimedTurn): boolean => durationMs === latency.maxMs)?.turn ?? null,
    turnsOverLimit: turns.filter(({ durationMs }: TimedTurn): boolean => durationMs > limitMs).length,
    overBudget: turns
      .filter(({ durationMs }: TimedTurn): boolean => budgetMs !== null && durationMs > budgetMs)
      .map(({ turn }: TimedTurn): number => turn),
    turnsMs: turns.map(({ durationMs }: TimedTurn): number => durationMs),
    sampledTurns: samples.turns.length,
    functions: timeByFunction(samples, samples.turns.keys()),
    slowestTurns: [...turns.entries()]
      .sort(([, one], [, other]): number => other.durationMs - one.durationMs)
      .slice(0, slowest)
      .map(
        ([index, { turn, durationMs }]): SlowTurn => ({
          turn,
          durationMs,
          functions: index < samples.turns.length ? timeByFunction(samples, [index]) : [],
        }),
      ),
    phases: run.phases,
    byUnits: inBands(turns, peakUnits),
    failure: run.failure,
    warnings: run.warnings,
  };
}

function inBands(turns: readonly TimedTurn[], peakUnits: number): UnitBand[] {
  const width = Math.ceil((peakUnits + 1) / MAX_BANDS);
  const bands: UnitBand[] = [];
  for (let minUnits = 0; minUnits <= peakUnits; minUnits += width) {
    const maxUnits = Math.min(minUnits + width - 1, peakUnits);
    const inside = turns.filter(
      ({ unitCount }: TimedTurn): boolean => unitCount >= minUnits && unitCount <= maxUnits,
    );
    if (inside.length > 0)
      bands.push({ minUnits, maxUnits, turns: inside.length, latency: latencyOf(inside) });
  }
  return bands;
}

function latencyOf(turns: readonly TimedTurn[]): Latency {
  return summariseLatency(turns.map(({ durationMs }: TimedTurn): number => durationMs));
}
