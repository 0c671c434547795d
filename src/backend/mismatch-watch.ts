import { type Channel, channel } from "node:diagnostics_channel";
import { BackendMismatch } from "../core/errors.js";

/** A channel reaches the referee from a packed bot's own copy of the kit too. */
const mismatches: Channel = channel("halyard:backend-mismatch");

interface Watch {
  first?: string;
}

/** The runs in progress. They share one subscription, since subscribing for each took 5% of a turn. */
const watches: Watch[] = [];
mismatches.subscribe((message: unknown): void => {
  for (const watch of watches) watch.first ??= String(message);
});

/** Throws a `BackendMismatch`, which no `catch` can hide from `refusingMismatches`. */
export function raiseMismatch(message: string): never {
  mismatches.publish(message);
  throw new BackendMismatch(message);
}

/** Runs a bot's code, and throws the first mismatch that it met, whatever it did with the exception. */
export function refusingMismatches<Result>(work: () => Result): Result {
  const watch: Watch = {};
  const depth = watches.push(watch) - 1;
  try {
    const result = work();
    if (watch.first === undefined) return result;
  } catch (error) {
    if (watch.first === undefined) throw error;
  } finally {
    watches.length = depth;
  }
  throw new BackendMismatch(watch.first);
}
