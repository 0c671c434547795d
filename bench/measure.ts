import { Bench } from "tinybench";
import type { BenchCase } from "./suite.js";

export interface Measurement {
  readonly game: string;
  readonly name: string;
  readonly scene: string;
  readonly size: number | null;
  readonly isDetail: boolean;
  /** Per job, by variant. */
  readonly microseconds: Readonly<Record<string, number>>;
}

interface Timer {
  readonly label: string;
  readonly call: () => unknown;
  readonly repeats: number;
  bestMs: number;
}

/** The variants take turns, so that a noisy moment cannot fall on one of them alone. */
const ROUNDS = 5;
/** A shorter call is repeated within each sample, or the clock's own cost would show. */
const MIN_SAMPLE_MS = 0.05;

/** Each variant's time is the median sample of its best round. */
export function measure(game: string, benchCase: BenchCase, timeMs: number): Measurement {
  return measureTogether(game, [benchCase], timeMs)[0];
}

/** The cases take turns too, so that their times can be compared. */
export function measureTogether(game: string, cases: readonly BenchCase[], timeMs: number): Measurement[] {
  const timers = cases.map((benchCase: BenchCase): Timer[] => timersOf(benchCase, timeMs));
  for (let round = 0; round < ROUNDS; round++) {
    for (const timer of timers.flat()) {
      timer.bestMs = Math.min(timer.bestMs, medianMs(timer.call, timer.repeats, timeMs / ROUNDS));
    }
  }
  return cases.map(({ name, scene, size = null, isDetail = false, jobs = 1 }, index): Measurement => {
    const times = timers[index].map(({ label, bestMs }) => [label, (1000 * bestMs) / jobs]);
    return { game, name, scene, size, isDetail, microseconds: Object.fromEntries(times) };
  });
}

function timersOf(benchCase: BenchCase, timeMs: number): Timer[] {
  return Object.entries(benchCase.variants()).map(([label, call]): Timer => {
    const repeats = warmAndCalibrate(call, timeMs / 2);
    return { label, call, repeats, bestMs: Number.POSITIVE_INFINITY };
  });
}

function warmAndCalibrate(call: () => unknown, timeMs: number): number {
  return Math.ceil(MIN_SAMPLE_MS / Math.max(medianMs(call, 1, timeMs), 1e-5));
}

function medianMs(call: () => unknown, repeats: number, timeMs: number): number {
  const bench = new Bench({ time: timeMs, iterations: 1, warmup: false, throws: true });
  const sample = (): void => {
    for (let repeat = 0; repeat < repeats; repeat++) call();
  };
  const [{ name, result }] = bench.add("sample", sample, { async: false }).runSync();
  if (result.state !== "completed") throw new Error(`the ${name} ended as ${result.state}`);
  return result.latency.p50 / repeats;
}
