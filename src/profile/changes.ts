import { dirname, relative, resolve } from "node:path";
import type { Backend } from "../core/tools.js";
import type { ProfileRun } from "./profile.js";
import { type Frame, SAMPLE_INTERVAL_MS, timeByFunction } from "./samples.js";
import { finishedTurns } from "./time-turns.js";

/** A function's own time in a mean turn, in both bots. Its place is that in the first bot which has it. */
export interface FunctionChange extends Frame {
  readonly baselineMs: number;
  readonly botMs: number;
  readonly changeMs: number;
}

/** Two runs on one backend, over the turns that both finished. */
export interface Change {
  readonly backend: Backend | null;
  readonly turns: number;
  /** The mean turn, from the timed runs. */
  readonly baselineMs: number;
  readonly botMs: number;
  /** Those that changed by more than sampling alone explains, the most slowed first. */
  readonly functions: readonly FunctionChange[];
}

const STANDARD_ERRORS = 3;

export function compareRuns(bot: ProfileRun, baseline: ProfileRun): Change {
  const turns = Math.min(finishedTurns(bot).length, finishedTurns(baseline).length);
  const meanMs = (run: ProfileRun): number =>
    finishedTurns(run)
      .slice(0, turns)
      .reduce((sum, { durationMs }) => sum + durationMs / turns, 0);
  return {
    backend: bot.backend,
    turns,
    baselineMs: meanMs(baseline),
    botMs: meanMs(bot),
    functions: compareFunctions(bot, baseline),
  };
}

function compareFunctions(bot: ProfileRun, baseline: ProfileRun): FunctionChange[] {
  const turns = Math.min(bot.samples.turns.length, baseline.samples.turns.length);
  const rows = new Map<string, Frame & { botMs: number; baselineMs: number }>();
  const botsFiles = new Set(bot.samples.frames.map(({ file }: Frame): string | null => file));
  // A baseline in another file or folder is taken for a copy of the bot. Lines move with every edit.
  const asInBot = (file: string | null): string | null => {
    if (file === null || bot.entry === null || baseline.entry === null) return file;
    if (file === baseline.entry) return bot.entry;
    const twin = resolve(dirname(bot.entry), relative(dirname(baseline.entry), file));
    return botsFiles.has(twin) && !botsFiles.has(file) ? twin : file;
  };
  for (const [side, run] of [["botMs", bot] as const, ["baselineMs", baseline] as const]) {
    for (const { name, file, line, selfMs } of timeByFunction(run.samples, Array(turns).keys())) {
      const key = JSON.stringify([name, run === bot ? file : asInBot(file)]);
      const row = rows.get(key) ?? { name, file, line, baselineMs: 0, botMs: 0 };
      rows.set(key, row);
      row[side] += selfMs / turns;
    }
  }
  // Counts of samples are Poisson, so the variance of their difference is their sum.
  const isClear = ({ botMs, baselineMs, changeMs }: FunctionChange): boolean =>
    Math.abs(changeMs) > STANDARD_ERRORS * Math.sqrt(((botMs + baselineMs) * SAMPLE_INTERVAL_MS) / turns);
  return Array.from(
    rows.values(),
    (row): FunctionChange => ({ ...row, changeMs: row.botMs - row.baselineMs }),
  )
    .filter(isClear)
    .sort((one: FunctionChange, other: FunctionChange): number => other.changeMs - one.changeMs);
}
