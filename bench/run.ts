import { join } from "node:path";
import { packageRoot } from "../src/backend/package-root.js";
import type { Game } from "../src/core/game.js";
import { shellQuote } from "../src/core/text.js";
import { loadBot } from "../src/loader/load-bot.js";
import { discoverBenchmarks, type GameBenchmarks } from "./discover.js";
import { type Measurement, measureTogether } from "./measure.js";
import { measurePipe, type PipeMeasurement } from "./pipe.js";
import { recordGame } from "./recordings.js";
import type { BenchCase, RecordedGame, SuiteInput } from "./suite.js";
import { recordedTurnsCase } from "./whole-turns.js";

export interface BenchOptions {
  readonly sizes: readonly number[];
  /** For each variant of each case. */
  readonly timeMs: number;
  /** Part of a case's name. */
  readonly filter: string;
  readonly recordings: readonly RecordedGame[];
  /** Command lines of other bots, timed through the pipe beside ours. */
  readonly peers: readonly string[];
}

export interface BenchResults {
  readonly cases: Measurement[];
  readonly pipe: PipeMeasurement[];
}

export interface GameResults extends BenchResults {
  /** Those of the sizes asked for at which the game has no case. */
  readonly missingSizes: readonly number[];
}

const PIPE_CASE = "pipe";

export async function benchmarkGame(game: Game, options: BenchOptions): Promise<GameResults> {
  const benchmarks = await discoverBenchmarks(game.name);
  const isWanted = (name: string): boolean => name.toLowerCase().includes(options.filter.toLowerCase());
  // First, while this process has a small heap and no compiler threads at work.
  const pipe = isWanted(PIPE_CASE) ? await measurePipes(game, benchmarks, options.peers) : [];

  const recordings = options.recordings.filter((recording: RecordedGame): boolean => recording.game === game);
  if (recordings.length === 0 && benchmarks.lineUp)
    recordings.push(await recordGame(game, benchmarks.lineUp));
  // The sizes of one job are timed together, or its growth would mostly show the machine's changes of speed.
  const jobs = new Map<string | BenchCase, BenchCase[]>();
  const missingSizes = new Set(options.sizes);
  for await (const benchCase of casesOf(game, benchmarks, { sizes: options.sizes, recordings })) {
    if (benchCase.size !== undefined) missingSizes.delete(benchCase.size);
    const job = benchCase.size === undefined ? benchCase : benchCase.name;
    if (isWanted(benchCase.name)) jobs.set(job, [...(jobs.get(job) ?? []), benchCase]);
  }
  // A bot has its process to itself. After the other cases, a whole turn can take twice as long.
  const comesLater = ([{ name }]: BenchCase[]): number =>
    Number(name !== `whole turn (${benchmarks.lineUp?.[0]})`);
  const cases = [...jobs.values()]
    .sort((one: BenchCase[], other: BenchCase[]): number => comesLater(one) - comesLater(other))
    .flatMap((job: BenchCase[]): Measurement[] => measureTogether(game.name, job, options.timeMs));
  return { cases, pipe, missingSizes: [...missingSizes] };
}

async function* casesOf(
  game: Game,
  { suites, lineUp }: GameBenchmarks,
  input: SuiteInput,
): AsyncIterable<BenchCase> {
  for (const suite of suites) yield* suite(input);
  if (lineUp === undefined) return;
  const bot = await loadBot(game.name, { kind: "bundled", name: lineUp[0] });
  for (const recording of input.recordings) yield recordedTurnsCase(bot, recording);
}

async function measurePipes(
  game: Game,
  { pipeScene, lineUp }: GameBenchmarks,
  peers: readonly string[],
): Promise<PipeMeasurement[]> {
  if (pipeScene === undefined || lineUp === undefined) return [];
  const scene = pipeScene();
  const ours = [process.execPath, join(packageRoot, "dist/src/cli/main.js"), "bot", game.name, lineUp[0]];
  const results: PipeMeasurement[] = [];
  for (const backend of ["wasm", "ts"]) {
    const command = [...ours, "--backend", backend].map(shellQuote).join(" ");
    results.push(await measurePipe(game, scene, `${lineUp[0]} (${backend})`, command));
  }
  for (const peer of peers) results.push(await measurePipe(game, scene, peer, peer));
  return results;
}
