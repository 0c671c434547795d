// A sampled run, and its sums. The page imports this file too.

export const SAMPLE_INTERVAL_MS = 0.25;
export const GARBAGE_COLLECTOR = "(garbage collector)";
/** The bot's loop, and whatever else ran with none of the bot's or the SDK's functions on the stack. */
export const RUNTIME = "(runtime)";
/** How the kit's files begin in tables and on the page. */
export const KIT_PREFIX = "halyard/";
export const NO_CALLER = -1;

export interface Frame {
  readonly name: string;
  /** An absolute path; null, like `line`, for what has no source. */
  readonly file: string | null;
  readonly line: number | null;
}

/** A function with the calls that led to it. */
export interface Stack {
  /** An index of `frames`. */
  readonly frame: number;
  /** An earlier stack's index, or `NO_CALLER`. */
  readonly caller: number;
}

export type Sample = readonly [stack: number, milliseconds: number];

export interface Samples {
  readonly frames: readonly Frame[];
  readonly stacks: readonly Stack[];
  /** The samples of each turn in order, from turn 1 on. */
  readonly turns: readonly (readonly Sample[])[];
}

export interface FunctionTime extends Frame {
  readonly selfMs: number;
  /** With all that it called. A recursive call counts once. */
  readonly totalMs: number;
}

export const NO_SAMPLES: Samples = { frames: [], stacks: [], turns: [] };

/** By stack, over these indexes of `samples.turns`. */
export function timeByStack(
  { stacks, turns }: Samples,
  chosen: Iterable<number>,
): { readonly selfMs: Float64Array; readonly totalMs: Float64Array } {
  const selfMs = new Float64Array(stacks.length);
  for (const index of chosen) {
    for (const [stack, milliseconds] of turns[index] ?? []) selfMs[stack] += milliseconds;
  }
  const totalMs = selfMs.slice();
  for (let stack = stacks.length - 1; stack >= 0; stack--) {
    if (stacks[stack].caller !== NO_CALLER) totalMs[stacks[stack].caller] += totalMs[stack];
  }
  return { selfMs, totalMs };
}

/** The functions that ran in the chosen turns, largest `selfMs` first. */
export function timeByFunction(samples: Samples, chosen: Iterable<number>): FunctionTime[] {
  const { frames, stacks } = samples;
  const { selfMs, totalMs } = timeByStack(samples, chosen);
  const rows = frames.map((frame: Frame) => ({ ...frame, selfMs: 0, totalMs: 0 }));
  for (const [index, { frame, caller }] of stacks.entries()) {
    if (totalMs[index] === 0) continue;
    let outer = caller;
    while (outer !== NO_CALLER && stacks[outer].frame !== frame) outer = stacks[outer].caller;
    rows[frame].selfMs += selfMs[index];
    if (outer === NO_CALLER) rows[frame].totalMs += totalMs[index];
  }
  return rows
    .filter((row: FunctionTime): boolean => row.totalMs > 0 || row.name === GARBAGE_COLLECTOR)
    .sort(
      (one: FunctionTime, other: FunctionTime) => other.selfMs - one.selfMs || other.totalMs - one.totalMs,
    );
}

export function sampledMs(functions: readonly FunctionTime[]): number {
  return functions.reduce((sum: number, { selfMs }: FunctionTime): number => sum + selfMs, 0);
}

export function placeOf({ file, line }: Frame): string {
  return file === null ? "" : `${file}:${line}`;
}
