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

/** The variants take turns, so that a noisy moment cannot fall on one of them alone. */
const ROUNDS = 5;
/** A shorter call is repeated within each sample, or the clock's own cost would show. */
const MIN_SAMPLE_MS = 0.05;

/** Each variant's time is the median sample of its best round. */
export function measure(game: string, benchCase: BenchCase, timeMs: number): Measurement {
  const variants = Object.entries(benchCase.variants());
  const repeats = variants.map(([, call]: [string, () => unknown]): number =>
    warmAndCalibrate(call, timeMs / 2),
  );
  const microseconds: Record<string, number> = {};
  for (let round = 0; round < ROUNDS; round++) {
    variants.forEach(([label, call]: [string, () => unknown], index: number): void => {
      const perJob = medianMs(call, repeats[index], timeMs / ROUNDS) / (benchCase.jobs ?? 1);
      microseconds[label] = Math.min(microseconds[label] ?? Number.POSITIVE_INFINITY, perJob * 1000);
    });
  }
  const { name, scene, size = null, isDetail = false } = benchCase;
  return { game, name, scene, size, isDetail, microseconds };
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
