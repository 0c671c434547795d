import { type Channel, channel } from "node:diagnostics_channel";
import { BackendMismatch } from "../core/errors.js";

/** A channel reaches the referee from a packed bot's own copy of the kit too. */
const mismatches: Channel = channel("halyard:backend-mismatch");

/** Throws a `BackendMismatch`, which no `catch` can hide from `refusingMismatches`. */
export function raiseMismatch(message: string): never {
  mismatches.publish(message);
  throw new BackendMismatch(message);
}

/** Runs a bot's code, and throws the first mismatch that it met, whatever it did with the exception. */
export function refusingMismatches<Result>(work: () => Result): Result {
  let first: string | undefined;
  const note = (message: unknown): void => {
    first ??= String(message);
  };
  mismatches.subscribe(note);
  try {
    const result = work();
    if (first === undefined) return result;
  } catch (error) {
    if (first === undefined) throw error;
  } finally {
    mismatches.unsubscribe(note);
  }
  throw new BackendMismatch(first);
}
