import type { Tools } from "../core/tools.js";

export interface ClockOptions {
  /** The share of the turn's remaining time to use, from 0 to 1. At 0 the clock is never read. */
  readonly share: number;
  /** The work of the first pass, which always runs. */
  readonly budget: number;
  /** The most that the search accepts. */
  readonly maxBudget: number;
}

/** A short pass is timed too roughly to size one that is much longer. */
const MAX_GROWTH = 8;
/** A pass that is not this much longer than the last is not worth its time. */
const MIN_GROWTH = 1.5;
/** The share of the time left that a pass is sized for, in case it runs slower than the last. */
const HEADROOM = 0.75;

/**
 * Runs a search with its budget, and then again with larger whole budgets while time allows, as iterative
 * deepening does. Returns the last result. Its time must grow no faster than its budget.
 */
export function searchToClock<Result>(
  { deadline }: Pick<Tools, "deadline">,
  { share, budget, maxBudget }: ClockOptions,
  search: (budget: number) => Result,
): Result {
  if (!(share >= 0 && share <= 1)) throw new RangeError(`share must be from 0 to 1, not ${share}`);
  if (share === 0) return search(budget);
  let beforeMs = deadline.remainingMs();
  const reserveMs = (1 - share) * beforeMs;
  for (let work = budget; ; ) {
    const result = search(work);
    const afterMs = deadline.remainingMs();
    const growth = Math.min(MAX_GROWTH, (HEADROOM * (afterMs - reserveMs)) / (beforeMs - afterMs));
    const next = Math.floor(Math.min(maxBudget, work * growth));
    if (!(afterMs > reserveMs && next > work * MIN_GROWTH)) return result;
    work = next;
    beforeMs = afterMs;
  }
}
